//! What the user is told of when they are not looking.
