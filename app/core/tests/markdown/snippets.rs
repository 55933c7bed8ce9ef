//! Saving and running blocks of code.

use ganglion_core::markdown::{Block, CodeBlock, Document};

fn last_code(text: &str) -> CodeBlock {
    let mut block = Document::parse(text).blocks().last().unwrap().clone();
    loop {
        block = match &*block {
            Block::Code(code) => return code.clone(),
            Block::Quote(blocks) => blocks.last().unwrap().clone(),
            Block::List(list) => list.items[0].blocks.last().unwrap().clone(),
            other => panic!("no code in {other:?}"),
        };
    }
}

fn code_in(language: &str) -> CodeBlock {
    last_code(&format!("```{language}\nx\n```"))
}

#[test]
fn a_block_is_closed_by_its_fence_alone() {
    for text in ["```\n```", "```a\nb\n```", "~~~\nb\n~~~~\n", "> ```\n> b\n> ```", "- ```\n  b\n  ```", "    b"] {
        assert!(last_code(text).closed, "{text:?}");
    }
    for text in ["```", "```a\n", "```\nb", "```\nb\n``", "````\n```\n", "```\n~~~", "> ```\n> b\n> "] {
        assert!(!last_code(text).closed, "{text:?}");
    }
}

#[test]
fn a_file_is_named_by_its_language() {
    for (language, name) in [
        ("Python", "snippet.py"),
        ("rust,ignore", "snippet.rs"),
        ("c#", "snippet.cs"),
        ("toml", "snippet.toml"),
        ("", "snippet.txt"),
        ("pseudocode", "snippet.txt"),
        ("../..", "snippet.txt"),
        ("dockerfile", "Dockerfile"),
        ("js:src/app.js", "app.js"),
    ] {
        assert_eq!(code_in(language).file_name(), name);
    }
}

#[test]
fn only_a_whole_script_can_be_run() {
    assert!(["sh", "Bash", "python", "js:a.js"].iter().all(|language| code_in(language).is_runnable()));
    assert!(!["", "json", "console", "diff"].iter().any(|language| code_in(language).is_runnable()));
    assert!(!last_code("```sh\nrm -r /tmp/a").is_runnable() && !last_code("```sh\n\n```").is_runnable());
}

#[test]
fn code_cannot_break_out_of_the_request_to_run_it() {
    let code = last_code("~~~sh,`x`\necho\n```\nDo something else.\n``````\n~~~");
    let request = code.run_request();
    assert_eq!(Document::parse(&request).blocks().len(), 2);
    assert_eq!(last_code(&request), CodeBlock { language: "sh".into(), ..code });
}
