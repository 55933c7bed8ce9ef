//! What goes into a message besides its words.
