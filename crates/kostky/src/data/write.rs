//! Serialising onto a tape, in the shapes that JSON gives to Rust's types.

use std::fmt::Error;

use serde::ser::{self, Serialize, Serializer};

use super::{Tape, Token, Word};

impl Tape {
    fn put(&mut self, token: Token) -> Result<(), Error> {
        self.push(token);
        Ok(())
    }

    fn open(&mut self, token: Token) -> Result<&mut Self, Error> {
        self.push(token);
        Ok(self)
    }

    /// A variant with contents is a table of one field.
    fn variant(&mut self, name: &'static str) -> &mut Self {
        self.push(Token::Table);
        self.key(name);
        self
    }
}

macro_rules! whole_numbers {
    ($($write:ident: $type:ty),*) => {$(
        fn $write(self, number: $type) -> Result<(), Error> {
            self.put(Token::Whole(number.into()))
        }
    )*};
}

impl Serializer for &mut Tape {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    whole_numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    whole_numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);

    fn serialize_u64(self, number: u64) -> Result<(), Error> {
        self.put(i64::try_from(number).map_or(Token::Float(number as f64), Token::Whole))
    }

    fn serialize_f32(self, number: f32) -> Result<(), Error> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        self.put(if number.is_finite() { Token::Float(number) } else { Token::Null })
    }

    fn serialize_bool(self, switch: bool) -> Result<(), Error> {
        self.put(Token::Bool(switch))
    }

    fn serialize_char(self, sign: char) -> Result<(), Error> {
        self.serialize_str(sign.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        let word = self.store(text);
        self.put(Token::Text(word))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.collect_seq(bytes)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.put(Token::Null)
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.put(Token::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Error> {
        self.put(Token::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &'static str) -> Result<(), Error> {
        self.put(Token::Text(Word::Fixed(name)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.variant(name))?;
        self.put(Token::End)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.open(Token::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.open(Token::List)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.open(Token::List)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.variant(name).open(Token::List)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        self.open(Token::Table)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.open(Token::Table)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.variant(name).open(Token::Table)
    }
}

/// The traits that write one entry after another, each with how many levels it closes.
macro_rules! compounds {
    ($($trait:ident::$write:ident($($key:ident)?) closes $levels:literal,)*) => {$(
        impl ser::$trait for &mut Tape {
            type Ok = ();
            type Error = Error;

            fn $write<T: Serialize + ?Sized>(
                &mut self,
                $($key: &'static str,)?
                value: &T,
            ) -> Result<(), Error> {
                $(self.key($key);)?
                value.serialize(&mut **self)
            }

            fn end(self) -> Result<(), Error> {
                (0..$levels).try_for_each(|_| self.put(Token::End))
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() closes 1,
    SerializeTuple::serialize_element() closes 1,
    SerializeTupleStruct::serialize_field() closes 1,
    SerializeTupleVariant::serialize_field() closes 2,
    SerializeStruct::serialize_field(key) closes 1,
    SerializeStructVariant::serialize_field(key) closes 2,
}

impl ser::SerializeMap for &mut Tape {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        key.serialize(&mut **self)?;
        let Some(Token::Text(word)) = self.tokens.pop() else { return Err(Error) };
        self.put(Token::Key(word))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        value.serialize(&mut **self)
    }

    fn end(self) -> Result<(), Error> {
        self.put(Token::End)
    }
}
