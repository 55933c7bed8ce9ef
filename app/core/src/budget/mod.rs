//! How much of the model's window a message will take.
