//! Tokens, groups and scripts.

use super::{MAX_DEPTH, Node, alphabets::Alphabet, symbols, tables::Layout};
use crate::text::Text;

pub(super) type Parsed<T> = Result<T, String>;

/// What ends a row of atoms. The empty token is the end of the text.
const ENDS: [&str; 9] = ["", "}", "&", "$", "\\\\", "\\cr", "\\newline", "\\end", "\\right"];
const THIN: &str = "0.17em";

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    pub alphabet: Option<Alphabet>,
    pub display: bool,
    depth: usize,
}

/// What a thing is to its neighbours and its scripts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Operand,
    /// After one of these, a minus is a sign.
    Operator,
    Opening,
    /// A name such as `sin`, which is set apart by thin spaces.
    Function,
}

pub(super) struct Atom {
    pub node: Node,
    pub role: Role,
    /// Its scripts go above and below it.
    pub limits: bool,
}

impl Node {
    pub(super) fn acting(self, role: Role) -> Atom {
        Atom { node: self, role, limits: false }
    }
}

pub(super) fn missing(part: &str) -> String {
    Text::MathMissing.with(&[("part", part)])
}

pub(super) fn unexpected(part: &str) -> String {
    Text::MathUnexpected.with(&[("part", part)])
}

/// The command or character that a text begins with.
pub(super) fn first_token(text: &str) -> &str {
    let letters = text.strip_prefix('\\').map(|name| name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let mut widths = text.chars().map(char::len_utf8);
    let length = match letters {
        Some(0) => widths.take(2).sum(),
        Some(letters) => 1 + letters,
        None => widths.next().unwrap_or(0),
    };
    text.get(..length).unwrap_or_default()
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, display: bool) -> Self {
        Self { rest: source, alphabet: None, display, depth: 0 }
    }

    pub fn formula(mut self) -> Parsed<Node> {
        let formula = self.lines(Layout::Loose)?;
        match self.take() {
            "" => Ok(formula),
            other => Err(unexpected(other)),
        }
    }

    pub fn peek(&self) -> &'a str {
        first_token(self.rest.trim_start())
    }

    pub fn take(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.advance(first_token(self.rest).len())
    }

    pub fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek() == token && self.take() == token
    }

    pub fn require(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(missing(token)) }
    }

    /// Every way to recurse passes through here. A change of alphabet or style ends with it.
    pub fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(Text::MathTooDeep.with(&[("limit", &MAX_DEPTH.to_string())]));
        }
        let outer = (self.alphabet, self.display);
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        (self.alphabet, self.display) = outer;
        parsed
    }

    /// Reads up to one of the `ENDS`, or to `also`.
    pub fn row(&mut self, also: &str) -> Parsed<Vec<Node>> {
        let mut nodes = Vec::new();
        let mut before = Role::Opening;
        while !ENDS.contains(&self.peek()) && self.peek() != also {
            if let Some(alphabet) = Alphabet::switched_to(self.peek()) {
                self.take();
                self.alphabet = Some(alphabet);
            } else if let infix @ ("\\over" | "\\choose") = self.peek() {
                self.take();
                let below = self.deeper(|parser| parser.row(also))?;
                return Ok(vec![Node::fraction(Node::row(nodes), Node::row(below), infix == "\\choose")]);
            } else {
                let Atom { mut node, role, .. } = self.scripted()?;
                if before != Role::Operand && node.name == "mo" && matches!(&*node.text, "−" | "+" | "±" | "∓") {
                    node = node.with("form", "prefix");
                }
                if matches!(
                    (before, role),
                    (Role::Function, Role::Operand | Role::Function) | (Role::Operand, Role::Function)
                ) {
                    nodes.push(Node::space(THIN));
                }
                nodes.push(node);
                before = role;
            }
        }
        Ok(nodes)
    }

    fn scripted(&mut self) -> Parsed<Atom> {
        let has_base = !matches!(self.peek(), "^" | "_");
        let mut atom = if has_base { self.atom(true)? } else { Node::row(Vec::new()).acting(Role::Operand) };
        let (mut below, mut above, mut primes) = (None, None, String::new());
        loop {
            match self.peek() {
                "_" if below.is_none() => below = Some(self.script()?),
                "^" if above.is_none() => above = Some(self.script()?),
                twice @ ("_" | "^") => return Err(unexpected(twice)),
                "'" => primes += &self.take().replace('\'', "′"),
                "\\limits" | "\\nolimits" => atom.limits = self.take() == "\\limits",
                _ => break,
            }
        }
        if !primes.is_empty() {
            // Math fonts disagree on whether a prime is raised already. In a text font it is.
            atom.node = Node::row(vec![atom.node, Node::leaf("mtext", primes).with("class", "prime")]);
        }
        let (beside, stacked) = match (&below, &above) {
            (None, None) => return Ok(atom),
            (Some(_), None) => ("msub", "munder"),
            (None, Some(_)) => ("msup", "mover"),
            (Some(_), Some(_)) => ("msubsup", "munderover"),
        };
        let base = if atom.node.name == "mo" { atom.node.with("movablelimits", "false") } else { atom.node };
        let parts = [Some(base), below, above].into_iter().flatten().collect();
        Ok(Atom { node: Node::parent(if atom.limits { stacked } else { beside }, parts), ..atom })
    }

    fn script(&mut self) -> Parsed<Node> {
        self.take();
        self.argument()
    }

    /// A group, or a single token: `\frac12` is a half.
    pub fn argument(&mut self) -> Parsed<Node> {
        if ENDS.contains(&self.peek()) {
            return Err(Text::MathIncomplete.get().into());
        }
        Ok(self.atom(false)?.node)
    }

    /// An argument in square brackets.
    pub fn option(&mut self) -> Parsed<Option<Node>> {
        if !self.eat("[") {
            return Ok(None);
        }
        let option = Node::row(self.row("]")?);
        self.require("]").map(|()| Some(option))
    }

    /// An argument as it is written, for one that is no math.
    pub fn verbatim(&mut self) -> Parsed<&'a str> {
        if !self.eat("{") {
            return Ok(self.take());
        }
        let mut depth = 1;
        let length = self.rest.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let inside = self.advance(length.ok_or_else(|| missing("}"))?);
        self.require("}").map(|()| inside)
    }

    fn atom(&mut self, whole_number: bool) -> Parsed<Atom> {
        self.rest = self.rest.trim_start();
        let digits = number_length(self.rest);
        if digits > 0 {
            let number = self.advance(if whole_number { digits } else { 1 }).replace("{,}", ",");
            return Ok(Node::leaf("mn", Alphabet::spell(self.alphabet, &number)).acting(Role::Operand));
        }
        match self.take() {
            "{" => self.deeper(|parser| {
                let group = parser.lines(Layout::Loose)?;
                parser.require("}").map(|()| group.acting(Role::Operand))
            }),
            token => match (symbols::find(token, self), token.strip_prefix('\\')) {
                (Some(symbol), _) => Ok(symbol),
                (None, name) => self.deeper(|parser| parser.command(name.unwrap_or(token))),
            },
        }
    }
}

/// Takes in a decimal point, and the commas of `1,000` and `1{,}000`.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut length = digits(text);
    while length > 0
        && let Some(rest) = text.get(length..)
        && let Some((sign, count)) =
            [".", "{,}", ","].into_iter().find_map(|sign| Some((sign, digits(rest.strip_prefix(sign)?))))
        && (count == 3 || (count > 0 && sign != ","))
    {
        length += sign.len() + count;
    }
    length
}
