//! A file's columns and settings, and how they differ from the board's.

use super::{
    Reading,
    record::{Record, stored, wrong},
};
use crate::{
    board::{Column, Config, Field, MOST_COLUMNS, Policy, Setting, Status},
    text::{self, Text},
};
use serde_json::Value;

/// Sets only what the file gives.
pub(super) fn read(reading: &mut Reading, mut config: Record) -> Result<(), String> {
    let (mut order, mut rests) = (Vec::new(), Record::default());
    for column in config.list("columns")? {
        let mut column = Record::new(column)?;
        let title = column.text("title")?.unwrap_or_default();
        let name = column.text("key")?.unwrap_or(title.clone());
        let key = if reading.own { Status::from_key(&name) } else { Status::from_name(&name) };
        if key.key().is_empty() || key == Status::Deleted {
            return Err(Text::ColumnNameMissing.get().into());
        }
        Field::Status(Status::Own(title.clone())).check().and(Field::Status(key.clone()).check())?;
        // Nerve's "To Do" is no new name for "To do".
        let usual = !reading.own && Status::COLUMNS.contains(&key) && title.eq_ignore_ascii_case(key.english_name());
        let mut wished = Column::new(key.clone());
        wished.title = if usual { wished.title } else { title };
        wished.wip_limit = column.count("wipLimit")?.filter(|limit| reading.own || *limit > 0);
        wished.visible = column.flag("visible")?.unwrap_or(wished.visible);
        rests.keep(key.key(), column.rest().into());
        reading.wished.set(Setting::Column(wished));
        reading.check_room(key.key())?;
        order.extend((!order.contains(&key)).then_some(key));
    }
    config.keep("columns", rests.rest().into());
    let wished = &mut reading.wished;
    // The file's columns take one another's places, so that those which it lacks stay where they are.
    let mut listed: Vec<Column> = order.iter().rev().filter_map(|key| wished.column(key)).cloned().collect();
    for column in wished.columns.iter_mut().filter(|column| order.contains(&column.key)) {
        *column = listed.pop().unwrap_or_else(|| column.clone());
    }
    wished.review_required = config.flag("reviewRequired")?.unwrap_or(wished.review_required);
    match config.text("proposalPolicy")?.map(|policy| policy.trim().to_ascii_lowercase()).as_deref() {
        Some("auto") => wished.policy = Policy::Auto,
        Some("confirm") => wished.policy = Policy::Confirm,
        Some(other) => return Err(wrong("proposalPolicy", &other.into(), Text::WantedPolicy)),
        None => {}
    }
    wished.default_model = config.text("defaultModel")?.or(wished.default_model.take());
    Field::Model(wished.default_model.clone()).check()?;
    let mut unknown = stored(wished.unknown.as_deref());
    unknown.extend(config.rest());
    wished.unknown = (!unknown.is_empty()).then(|| Value::Object(unknown).to_string().into());
    Ok(())
}

impl Reading<'_> {
    /// The column that a name stands for, which may be a new one.
    pub fn status(&mut self, name: &str) -> Result<Status, String> {
        let exact = Status::from_key(name);
        if self.own && (exact == Status::Deleted || self.wished.column(&exact).is_some()) {
            return Ok(exact);
        }
        let key = Status::from_name(name);
        let columns = || self.wished.columns.iter().chain(&self.implied);
        let titled = || columns().find(|column| !column.title.is_empty() && Status::from_name(&column.title) == key);
        let translated = || columns().find(|column| column.name() == name.trim());
        if let Some(column) = columns().find(|column| column.key == key).or_else(titled).or_else(translated) {
            return Ok(column.key.clone());
        }
        let meant = match key.key() {
            "" => Status::Todo,
            _ if self.own => key.clone(),
            "open" | "new" | "not-started" => Status::Todo,
            "doing" | "started" => Status::InProgress,
            "closed" | "complete" | "completed" | "resolved" => Status::Done,
            _ => key.clone(),
        };
        if meant == key {
            Field::Status(Status::Own(name.into())).check()?;
            self.implied.push(Column { title: name.into(), ..Column::new(key) });
            self.check_room(name)?;
        } else {
            self.note(Text::NoteStatusMeant, &Text::ImportBecomes.with(&[("from", name), ("to", meant.name())]));
        }
        Ok(meant)
    }

    fn check_room(&self, name: &str) -> Result<(), String> {
        if self.wished.columns.len() + self.implied.len() <= MOST_COLUMNS.max(self.board.config().columns.len()) {
            return Ok(());
        }
        Err(Text::ImportTooManyColumns.with(&[("status", name), ("limit", &MOST_COLUMNS.to_string())]))
    }
}

/// What turns `held`, which has all the columns already, into `wished`, and the words for each change.
pub(super) fn changes(mut held: Config, wished: &Config) -> (Vec<Setting>, Vec<(String, bool)>) {
    let (mut settings, mut words) = (Vec::new(), Vec::new());
    let mut say = |what: Text, column: &str, value: &str| {
        let lowers_a_guard = what == Text::SettingAuto || what == Text::SettingNoReview;
        words.push((what.with(&[("column", column), ("value", value)]), lowers_a_guard));
    };
    for column in &wished.columns {
        let Some(old) = held.column(&column.key).filter(|old| *old != column) else { continue };
        if old.title != column.title {
            say(Text::SettingTitle, old.name(), column.name());
        }
        if old.wip_limit != column.wip_limit {
            let what = if column.wip_limit.is_some() { Text::SettingLimit } else { Text::SettingNoLimit };
            say(what, column.name(), &column.wip_limit.unwrap_or(0).to_string());
        }
        if old.visible != column.visible {
            say(if column.visible { Text::SettingShown } else { Text::SettingHidden }, column.name(), "");
        }
        settings.push(Setting::Column(column.clone()));
    }
    let before = settings.len();
    for (column, place) in wished.columns.iter().zip(0..) {
        if held.columns.get(place as usize).is_some_and(|old| old.key != column.key) {
            let setting = Setting::PlaceColumn(column.key.clone(), place);
            held.set(setting.clone());
            settings.push(setting);
        }
    }
    if settings.len() > before {
        say(Text::SettingOrder, "", &text::list(wished.columns.iter().map(Column::name)));
    }
    if held.review_required != wished.review_required {
        say(if wished.review_required { Text::SettingReview } else { Text::SettingNoReview }, "", "");
        settings.push(Setting::ReviewRequired(wished.review_required));
    }
    if held.policy != wished.policy {
        say(if wished.policy == Policy::Auto { Text::SettingAuto } else { Text::SettingConfirm }, "", "");
        settings.push(Setting::Policy(wished.policy));
    }
    if held.default_model != wished.default_model {
        say(Text::SettingModel, "", wished.default_model.as_deref().unwrap_or_default());
        settings.push(Setting::DefaultModel(wished.default_model.clone()));
    }
    if held.unknown != wished.unknown {
        say(Text::SettingUnknown, "", "");
        settings.push(Setting::Unknown(wished.unknown.clone()));
    }
    (settings, words)
}
