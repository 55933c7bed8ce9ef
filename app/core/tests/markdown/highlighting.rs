//! Highlighting. In a sample, `«k:fn»` is the text `fn` as the class that begins with `k`.

use fastrand::Rng;
use ganglion_core::markdown::{Span, Token, highlight};

#[rustfmt::skip]
const SAMPLES: &[(&str, &str)] = &[
    ("rust", r##"«k:fn» «f:first»<«t:'a»>(s: &«t:'a» «t:str») -> «t:Option»<«t:char»> { «f:dbg»!(«s:'\''», «s:'é'», «s:r#"a"b"#») } «c:// end»"##),
    ("rust", "«k:for» i «k:in» «n:0»..«n:1_000u32» { «n:1.5e-3».«f:max»(«n:0xFF») «c:/* a\nb */» }"),
    ("ts", "«k:const» a: «t:string» = «s:`x\n${y}`».«f:replace»(«s:/[/\"]+/»g, b.type / «n:2» / c)"),
    ("jsx", "<p>it's {«f:name»()}</p>"),
    ("python", "«f:@cache»\n«k:def» «f:area»(r: «t:float»):\n  «s:\"\"\"A \"doc\".\n\"\"\"»\n  «k:return» «k:None» «c:# no»"),
    ("go", "«k:func» «f:main»() { «k:var» s «t:string» = «s:`a\\`»; fmt.«f:Println»(«k:nil») }"),
    ("c++", "«k:#include» <vector>\n«t:int» «f:main»() { «k:return» «s:'\\0'»; }"),
    ("java", "«f:@Override» «k:public» «t:void» «f:run»(«t:String» s) { MAX = «n:10L»; }"),
    ("kotlin", "«k:fun» «f:twice»(n: «t:Int») = n * «n:2»"),
    ("c#", "«k:using» «t:System»; «k:var» path = «s:@\"C:\\\"»;"),
    ("swift", "«k:guard» «k:let» url = «f:parse»(«s:\"a\"») «k:else» { «k:return» }"),
    ("ruby", "«k:def» «f:greet»\n  puts «p:@name» «c:# hi»\n«k:end»"),
    ("php", "«k:echo» «p:$name» . «s:'!'»; «c:# hi»"),
    ("lua", "«k:local» s = «s:[[a]]» «c:--[[ b\n]]» «f:print»(s) «c:-- c»"),
    ("bash", "«k:if» git add --set a#b «p:$HOME» «p:${#x}» «s:'\\'» «n:2» 3rd; «k:then» «c:# it's»"),
    ("sql", "«k:SELECT» «f:count»(*) «k:from» t «k:WHERE» a = «s:'it''s'» «c:-- why»"),
    ("json", "{«p:\"a\\\"\"»: [«n:1.5», «k:true», «s:\"b\"»]}"),
    ("yaml", "«p:runs-on»: nginx:latest «c:# tag»\n«p:note»: it's http://a/#b\n«p:on»: [«n:80», «k:True», «s:'x'»]"),
    ("toml", "«t:[profile.dev]»\n«p:opt-level» = «n:3» «c:# fast»\n«p:name» = [«s:\"a\"»]"),
    ("css", "«k:@media» print { a:hover { «p:background-color»: «n:#fff»; «p:top»:«f:calc»(«n:1.5rem») } }"),
    ("dockerfile", "«k:FROM» rust:slim «k:AS» build\n«k:RUN» echo «p:$PATH» «c:# why»"),
    ("html", "«c:<!-- a -->»<«k:a» «p:href»=«s:\"/\"» «p:id»=«s:b»>1 < 2</«k:a»><«k:script»>«k:let» a «c:// b»</«k:script»>"),
    ("diff", "«c:--- a\n+++ b\n»«k:@@ -1 +1 @@\n» same\n«r:-old\n--- note\n»«a:+new\n»"),
];

fn marked(language: &str, code: &str) -> String {
    let mark = |Span { kind, text }| match kind.class() {
        Some(class) => format!("«{}:{text}»", &class[..1]),
        None => text.to_owned(),
    };
    highlight(language, code).into_iter().map(mark).collect()
}

fn unmarked(sample: &str) -> String {
    let mut parts = sample.split('«');
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| &part[2..])).collect::<String>().replace('»', "")
}

#[track_caller]
fn assert_spans_cover(language: &str, code: &str) {
    let spans = highlight(language, code);
    assert_eq!(spans.iter().map(|span| span.text).collect::<String>(), code, "{language}");
    assert!(spans.iter().all(|span| !span.text.is_empty()), "{language}: {spans:?}");
    assert!(spans.windows(2).all(|pair| pair[0].kind != pair[1].kind), "{language}: {spans:?}");
}

#[test]
fn each_language_gets_the_right_tokens() {
    for (language, sample) in SAMPLES {
        assert_eq!(marked(language, &unmarked(sample)), *sample);
    }
}

#[test]
fn a_language_is_found_by_alias_in_any_case_and_with_options() {
    for name in ["rs", "RUST", "rust,ignore", "rust:src/main.rs"] {
        assert_eq!(marked(name, "let"), "«k:let»");
    }
}

#[test]
fn an_unknown_language_is_one_plain_span() {
    for name in ["", "text", "rus"] {
        assert_eq!(highlight(name, "let a = 1"), [Span { kind: Token::Plain, text: "let a = 1" }]);
    }
}

#[test]
fn an_unclosed_string_ends_with_its_line() {
    assert_eq!(marked("python", "\"open\npass"), "«s:\"open»\n«k:pass»");
}

#[test]
fn spans_join_to_the_code_wherever_it_is_cut_off() {
    for (language, sample) in SAMPLES {
        let code = unmarked(sample);
        (0..=code.len()).filter_map(|end| code.get(..end)).for_each(|so_far| assert_spans_cover(language, so_far));
    }
}

#[test]
fn spans_join_to_any_code() {
    let alphabet: Vec<char> = "\"'`\\/*#-<>![]{}()$@:=.+ \n\r\tar0eé注🦞".chars().collect();
    let mut rng = Rng::with_seed(1);
    for (language, _) in SAMPLES {
        for _ in 0..200 {
            let code: String = (0..rng.usize(..40)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
            assert_spans_cover(language, &code);
        }
    }
}

/// A scanner that looked to the end again from each repeat would not get through these.
#[test]
fn long_runs_of_unclosed_openings_are_covered() {
    for (language, opening) in
        [("css", "1-"), ("js", "(/["), ("sh", "${"), ("html", "<a "), ("rust", "'a "), ("c", "/* ")]
    {
        assert_spans_cover(language, &opening.repeat(30_000));
    }
}
