//! Serialising into a [`Sink`], in the shapes that JSON gives to Rust's types.

use std::fmt::Error;

use serde::ser::{self, Serialize, Serializer};

/// Takes JSON-like data piece by piece, and cannot fail. The WebAssembly module has one of its own.
#[allow(missing_docs, reason = "the pieces are JSON's own")]
pub trait Sink: Sized {
    fn null(&mut self);
    fn switch(&mut self, switch: bool);
    fn whole(&mut self, number: i64);
    /// It is finite.
    fn float(&mut self, number: f64);
    fn text(&mut self, text: &str);
    /// A text that need not be copied.
    fn name(&mut self, name: &'static str);
    fn begin_list(&mut self);
    fn begin_table(&mut self);
    fn close(&mut self);
    /// Names the value that comes next.
    fn key(&mut self, key: &'static str);
    /// The same, by taking back the text or the name that came last.
    fn last_as_key(&mut self) -> Option<()>;

    /// Takes all of a value.
    fn put<T: Serialize + ?Sized>(&mut self, value: &T) {
        // Only a path, a poisoned lock or a key that is no text fails, and we have none of those.
        let _ = value.serialize(Writer(self));
    }
}

struct Writer<'a, S>(&'a mut S);

impl<S: Sink> Writer<'_, S> {
    /// A variant with contents is a table of one field.
    fn variant(self, name: &'static str) -> Self {
        self.0.begin_table();
        self.0.key(name);
        self
    }
}

macro_rules! scalars {
    ($($write:ident($($value:tt: $type:ty),*) => $put:ident($($put_value:expr)?),)*) => {$(
        fn $write(self, $($value: $type),*) -> Result<(), Error> {
            self.0.$put($($put_value)?);
            Ok(())
        }
    )*};
}

macro_rules! beginnings {
    ($($write:ident($($ignored:ty),*) => $begin:ident,)*) => {$(
        fn $write(self, $(_: $ignored),*) -> Result<Self, Error> {
            self.0.$begin();
            Ok(self)
        }
    )*};
}

impl<S: Sink> Serializer for Writer<'_, S> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars! {
        serialize_bool(switch: bool) => switch(switch),
        serialize_i8(number: i8) => whole(number.into()),
        serialize_i16(number: i16) => whole(number.into()),
        serialize_i32(number: i32) => whole(number.into()),
        serialize_i64(number: i64) => whole(number),
        serialize_u8(number: u8) => whole(number.into()),
        serialize_u16(number: u16) => whole(number.into()),
        serialize_u32(number: u32) => whole(number.into()),
        serialize_char(sign: char) => text(sign.encode_utf8(&mut [0; 4])),
        serialize_str(text: &str) => text(text),
        serialize_none() => null(),
        serialize_unit() => null(),
        serialize_unit_struct(_: &str) => null(),
        serialize_unit_variant(_: &str, _: u32, name: &'static str) => name(name),
    }

    beginnings! {
        serialize_seq(Option<usize>) => begin_list,
        serialize_tuple(usize) => begin_list,
        serialize_tuple_struct(&str, usize) => begin_list,
        serialize_map(Option<usize>) => begin_table,
        serialize_struct(&str, usize) => begin_table,
    }

    fn serialize_u64(self, number: u64) -> Result<(), Error> {
        match i64::try_from(number) {
            Ok(number) => self.serialize_i64(number),
            Err(_) => self.serialize_f64(number as f64),
        }
    }

    fn serialize_f32(self, number: f32) -> Result<(), Error> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        if number.is_finite() {
            self.0.float(number)
        } else {
            self.0.null()
        }
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.collect_seq(bytes)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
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
        let Self(sink) = self.variant(name);
        sink.put(value);
        sink.close();
        Ok(())
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.variant(name).serialize_seq(None)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.variant(name).serialize_map(None)
    }
}

/// The traits that write one entry after another, each with how many levels it closes.
macro_rules! compounds {
    ($($trait:ident::$write:ident($($key:ident)?) closes $levels:literal $({ $more:item })?,)*) => {$(
        impl<S: Sink> ser::$trait for Writer<'_, S> {
            type Ok = ();
            type Error = Error;

            $($more)?

            fn $write<T: Serialize + ?Sized>(
                &mut self,
                $($key: &'static str,)?
                value: &T,
            ) -> Result<(), Error> {
                $(self.0.key($key);)?
                self.0.put(value);
                Ok(())
            }

            fn end(self) -> Result<(), Error> {
                for _ in 0..$levels {
                    self.0.close();
                }
                Ok(())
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
    SerializeMap::serialize_value() closes 1 {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
            self.0.put(key);
            self.0.last_as_key().ok_or(Error)
        }
    },
}
