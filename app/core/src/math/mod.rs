//! TeX as a tree of MathML.
