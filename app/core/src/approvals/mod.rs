//! Commands and questions that wait for the user, and the grants that answer them.
