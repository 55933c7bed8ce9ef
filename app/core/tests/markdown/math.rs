//! Where formulas are found, and where they are not. `⟨x⟩` is one within a line, and `⟦x⟧` one on display.

use ganglion_core::markdown::{Block, Document};

use crate::html::{render, render_line, unescape};

#[test]
fn each_kind_of_delimiter_makes_a_formula() {
    for (text, expected) in [
        ("Let $x^2$, or \\( y \\).", "Let ⟨x^2⟩, or ⟨y⟩."),
        ("$$E = mc^2$$ and \\[a + b\\]", "⟦E = mc^2⟧ and ⟦a + b⟧"),
        ("\\[x\\]", "⟦x⟧"),
        ("the $n$th of CO$_2$ in 5$\\mu$m, $2$ or $ \\pi $", "the ⟨n⟩th of CO⟨_2⟩ in 5⟨\\mu⟩m, ⟨2⟩ or ⟨\\pi⟩"),
        ("$5 buys $O(n log n)$", "$5 buys ⟨O(n log n)⟩"),
        ("其中$x$是**$y$**的", "其中⟨x⟩是<strong>⟨y⟩</strong>的"),
        ("**Note:**$x$ in [$y$](https://a.test)", "<strong>Note:</strong>⟨x⟩ in <a href=\"https://a.test\">⟨y⟩</a>"),
    ] {
        assert_eq!(render_line(text), expected);
    }
}

#[test]
fn markdown_has_no_say_inside_a_formula() {
    for source in ["a_1 * b_2 * c", "\\{x\\} \\\\ y", "a <b> c &amp; [d](e)", "\\$5 + ~~x~~"] {
        assert_eq!(render_line(&format!("${source}$")), format!("⟨{source}⟩"));
    }
    let table = render("| a | b |\n|-|-|\n| $|x|$ | $P(A | B)$ |\n| $5 | 6$ |");
    assert!(
        ["<td>⟨|x|⟩</td>", "<td>⟨P(A | B)⟩</td>", "<td>$5</td>"].iter().all(|cell| table.contains(cell)),
        "{table}"
    );
}

#[test]
fn prices_variables_and_brackets_are_text() {
    for text in [
        "It costs $5 or $10",
        "From $5-$10, or $5/$6, to US$7 and US$8.",
        "It is $5 per seat, about 7$.",
        "Either 5$ or 10$, so 5 $ and 6 $ too",
        "Price ($) and cost ($)",
        "Set $HOME/$USER, ${A}${B}, $(a)$(b), $a->$b and \"$1\" \"$@\"",
        "Rated $$ rather than $$, or $$$ and $$$$",
        "价格$5，折扣后$10",
    ] {
        assert_eq!(unescape(&render_line(text)), text);
    }
    assert_eq!(render_line("\\$x\\$ and \\[1\\], file\\(s\\)"), "$x$ and [1], file(s)");
}

#[test]
fn code_and_addresses_keep_their_dollars() {
    assert_eq!(render_line("`$a_b$` and `$c` d `e$`"), "<code>$a_b$</code> and <code>$c</code> d <code>e$</code>");
    assert_eq!(render_line("[a](https://a.test/$b$)"), "<a href=\"https://a.test/$b$\">a</a>");
    let code = "$$\n- $a*b$ \\(c\\)\n";
    assert_eq!(
        render(&format!("```\n{code}```\n# After")),
        format!("<pre><code>{code}</code></pre>\n<h1>After</h1>\n")
    );
}

#[test]
fn a_display_formula_may_take_many_lines_that_look_like_markdown() {
    let source = "a\n=\n- b \\\\\n> c\n# d";
    for (open, close) in [("$$\n", "\n$$"), ("\\[\n", "\n\\]"), ("$$\n", " $$")] {
        assert_eq!(render_line(&format!("So:\n{open}{source}{close}\nDone")), format!("So:⟦{source}⟧Done"));
    }
    assert_eq!(render_line("$$\\begin{a}\nb\n\\end{a}$$"), "⟦\\begin{a}\nb\n\\end{a}⟧");
    assert_eq!(render("> $$\n> a\n> + b\n> $$"), "<blockquote>\n<p>⟦a\n+ b⟧</p>\n</blockquote>\n");
    assert_eq!(render("1. So\n   \\[\n   a\n   \\]\n2. End"), "<ol>\n<li>So⟦a⟧</li>\n<li>End</li>\n</ol>\n");
}

#[test]
fn an_unclosed_formula_is_text_and_ends_with_its_paragraph() {
    assert_eq!(render("$$\na_1 * b_2 * c\n\n*next*"), "<p>$$\na_1 * b_2 * c</p>\n<p><em>next</em></p>\n");
}

#[test]
fn any_line_of_code_comes_back_as_it_was() {
    let bits =
        ["$", "$$", "\\", "\\(", "\\)", "\\[", "\\]", "x", " ", "^", "*", "_", "|", "\n", "> ", "- ", "です", "<br>"];
    for seed in 0..3000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let code: String = (0..rng.usize(..20)).map(|_| rng.choice(bits).unwrap()).chain(["\n"]).collect();
        let document = Document::parse(&format!("```\n{code}```"));
        assert!(matches!(&*document.blocks()[0], Block::Code(block) if block.text == code && block.closed), "{code:?}");
    }
}

#[test]
fn endless_openings_stay_text() {
    for opening in ["\\(", "a \\[", "$ ", "$$$"] {
        assert!(!render_line(&opening.repeat(20_000)).contains(['⟨', '⟦']), "{opening}");
    }
}
