mod edits;
mod files;
mod sample;
mod tools;
