use dice_core::choice;

choice! {
    /// The three attributes (Czech: vlastnosti).
    pub enum Attribute {
        /// Czech: Fyzička.
        Physique = "physique",
        /// Czech: Finesa.
        Finesse = "finesse",
        /// Czech: Duše.
        Soul = "soul",
    }
}
