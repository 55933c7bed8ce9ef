//! The core with Chinese learnt. Each test has a thread, and so a language, of its own.

use crate::reading::languages;
use ganglion_core::{
    board::Status,
    duration,
    sessions::thinking_name,
    text::{self, Text},
};

fn learn_chinese() {
    for entry in languages().remove("zh-Hans").unwrap().into_values() {
        text::learn(entry.of.english, entry.translation, &entry.of.sense);
    }
}

#[test]
fn one_english_word_has_a_translation_for_each_meaning() {
    assert_eq!([Text::Close.get(), Text::CandleClose.get()], ["Close", "Close"]);
    learn_chinese();
    assert_eq!([Text::Close.get(), Text::CandleClose.get()], ["关闭", "收盘"]);
    assert_eq!(Text::CandleClose.english(), "Close");
}

#[test]
fn a_message_with_no_translation_stays_english() {
    text::learn("Close".into(), "关闭".into(), "");
    assert_eq!([Text::Close.get(), Text::CandleClose.get(), Text::Cancel.get()], ["关闭", "Close", "Cancel"]);
}

#[test]
fn words_are_joined_as_the_language_joins_them() {
    assert_eq!([text::list(["a", "b"]), text::sentences(["A.", "", "B."])], ["a, b", "A. B."]);
    assert_eq!(Text::FieldDue.mid_sentence(), "due date");
    learn_chinese();
    assert_eq!([text::list(["甲", "乙"]), text::sentences(["甲。", "乙。"])], ["甲、乙", "甲。乙。"]);
    assert_eq!([thinking_name("high"), thinking_name("turbo")], ["高", "turbo"]);
}

#[test]
fn a_length_of_time_that_is_shown_can_be_typed_back() {
    learn_chinese();
    assert_eq!(duration::minutes(Text::AllowUsualTime.get()), Some(Some(15)));
    for typed in [&Text::Minutes.with(&[("count", "90")]), "1小时30分", "1.5 小时", "1：30", "1h 30m"] {
        assert_eq!(duration::minutes(typed), Some(Some(90)), "{typed}");
    }
}

#[test]
fn a_status_has_one_name_in_files() {
    learn_chinese();
    assert_eq!([Status::InProgress.name(), Status::InProgress.english_name()], ["进行中", "In progress"]);
}
