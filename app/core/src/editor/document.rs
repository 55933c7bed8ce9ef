//! One file: what the gateway has, what was typed, and the versions that would otherwise be lost between the two.

use super::{
    disk::{self, Content, File},
    draft::{Aside, Draft},
    form::plain,
    merge::{diff, merge, undoes},
    saving::Saving,
};
use crate::{Millis, chat::listing::Diff, routine::Port};
use std::rc::Rc;

#[derive(Clone)]
pub struct Document {
    port: Port,
    pub file: File,
    /// What the gateway had when it was last asked, and when that was.
    pub disk: Option<(Millis, Content)>,
    /// Whether the device has been asked for its copy.
    pub recalled: bool,
    /// Why the last read failed.
    pub unread: Option<String>,
    pub draft: Option<Draft>,
    /// Versions that were set aside, and those of other tabs.
    pub others: Vec<Draft>,
    pub saving: Saving,
    pub comparing: bool,
    /// How many saves have arrived.
    pub saves: u64,
    /// Whether the draft was typed in this tab, and not just found on the device.
    typed: bool,
    /// Whether the user knew that there was no file when they asked to save.
    pub(super) creating: bool,
    last_save: Option<Draft>,
}

impl Document {
    pub fn new(port: Port, file: File) -> Self {
        Self {
            port,
            file,
            disk: None,
            recalled: false,
            unread: None,
            draft: None,
            others: Vec::new(),
            saving: Saving::Idle,
            comparing: false,
            saves: 0,
            typed: false,
            creating: false,
            last_save: None,
        }
    }

    pub fn content(&self) -> Option<&Content> {
        self.disk.as_ref().map(|(_, content)| content)
    }

    /// What the editor shows.
    pub fn text(&self) -> Option<Rc<str>> {
        self.draft.as_ref().map(|draft| draft.text.clone()).or_else(|| Some(plain(self.on_disk()?).into()))
    }

    /// Whether the file has changed under the unsaved text.
    pub fn is_behind(&self) -> bool {
        self.draft.as_ref().zip(self.content()).is_some_and(|(draft, content)| !content.is(draft.base.as_deref()))
    }

    /// From what the gateway has to the unsaved text.
    pub fn difference(&self) -> Option<Diff> {
        Some(diff(&self.file.path, &plain(self.on_disk()?), &self.draft.as_ref()?.text))
    }

    /// The user has made `text` of `before`.
    pub fn edit(&mut self, before: &str, text: Rc<str>) {
        let draft = self.draft.take().unwrap_or_else(|| {
            // A key may come just before the editor shows a change on the gateway.
            let base = self.on_disk().filter(|exact| plain(exact) == before).cloned();
            let is_new = before.is_empty() && self.on_disk().is_none();
            self.fresh_draft(base.or_else(|| (!is_new).then(|| before.into())), text.clone())
        });
        self.keep(Draft { text, ..draft });
    }

    fn keep(&mut self, draft: Draft) {
        let draft = Draft { at: self.port.now(), ..draft };
        // While a save is in doubt, so is what the gateway has.
        let is_unsaved = draft.sent.is_some() || self.is_saving() || *draft.text != draft.plain_base();
        (self.draft, self.typed) = (is_unsaved.then_some(draft), true);
        if !self.is_saving() {
            self.saving = Saving::Idle;
        }
    }

    pub fn saw(&mut self, content: Content) {
        self.creating &= content == Content::Missing;
        if let Some(draft) = &mut self.draft
            && let Some(exact) = content.text()
            && draft.base.as_ref() != Some(exact)
        {
            if *draft.text == plain(exact) || draft.exact() == **exact {
                (self.last_save, self.saves) = (self.draft.take(), self.saves + 1);
            } else if draft.sent.take_if(|sent| *sent == disk::hash(exact)).is_some() {
                let base = draft.base.replace(exact.clone());
                (self.last_save, self.saves) = (Some(self.fresh_draft(base, plain(exact).into())), self.saves + 1);
            }
        }
        let is_undone = |save: &mut Draft| {
            content.text().is_none_or(|exact| {
                self.disk.as_ref().is_none_or(|(_, known)| *known != content)
                    && undoes(&save.plain_base(), &save.text, &plain(exact))
            })
        };
        let lost = self.last_save.take_if(is_undone);
        (self.disk, self.unread) = (Some((self.port.now(), content)), None);
        self.set_aside(lost, Aside::Overwritten);
        self.comparing &= self.is_behind();
    }

    pub fn is_saving(&self) -> bool {
        matches!(self.saving, Saving::Wanted(_))
    }

    /// Over a changed file it shows the two versions instead. A file that is gone is made again.
    pub fn save(&mut self) {
        self.creating = self.content() == Some(&Content::Missing);
        if self.is_behind() && !self.creating {
            self.comparing = true;
        } else if let Some(draft) = &self.draft {
            (self.saving, self.typed) = (Saving::Wanted(draft.text.clone()), true);
        }
    }

    /// Puts the gateway's changes into the unsaved text, and says in how many places the two clash.
    pub fn merge(&mut self) -> Option<usize> {
        let draft = self.draft.as_ref()?;
        let merged = merge(&draft.plain_base(), &draft.text, &plain(self.on_disk()?));
        self.keep(Draft { base: self.on_disk().cloned(), text: merged.text.into(), sent: None, ..draft.clone() });
        self.comparing = false;
        Some(merged.clashes)
    }

    pub fn overwrite(&mut self) {
        let Some((draft, exact)) = self.draft.as_ref().zip(self.on_disk()) else { return };
        let theirs = self.fresh_draft(draft.base.clone(), plain(exact).into());
        self.draft = Some(Draft { base: Some(exact.clone()), sent: None, ..draft.clone() });
        self.comparing = false;
        self.set_aside(Some(theirs), Aside::Replaced);
        self.save();
    }

    /// Gives the id by which to bring it back.
    pub fn discard(&mut self) -> Option<String> {
        let draft = self.draft.take();
        (self.saving, self.comparing) = (Saving::Idle, false);
        self.set_aside(draft, Aside::Discarded)
    }

    /// Brings one of the other versions into the editor, and sets aside what was there.
    pub fn bring_back(&mut self, id: &str) {
        let Some(other) = self.others.extract_if(.., |other| other.id == id).next() else { return };
        self.discard();
        (self.draft, self.typed) = (Some(Draft { aside: None, ..other }), true);
        self.comparing = self.is_behind();
    }

    /// The record `id` has been found on the device, or changed or removed there by another tab.
    pub(super) fn shelved(&mut self, id: &str, found: Option<Draft>) {
        self.others.retain(|other| other.id != id);
        match self.draft.take_if(|draft| draft.id == id) {
            Some(own) if self.typed => self.draft = Some(Draft { id: self.port.fresh_id(), ..own }),
            Some(_) if found.as_ref().is_some_and(|found| found.aside.is_none()) => return self.draft = found,
            _ => {}
        }
        self.others.extend(found);
    }

    /// Takes up the newest unsaved text that the device has.
    pub(super) fn adopt(&mut self) {
        let unsaved = self.others.iter().enumerate().filter(|(_, other)| other.aside.is_none());
        if let Some((newest, _)) = unsaved.max_by_key(|(_, other)| other.at).filter(|_| self.draft.is_none()) {
            (self.draft, self.typed) = (Some(self.others.remove(newest)), false);
        }
    }

    /// Goes on with a draft of which the device has an older state, or none.
    pub(super) fn resume(&mut self, draft: Draft) {
        self.others.extend(self.draft.take());
        self.others.retain(|other| other.id != draft.id);
        (self.draft, self.typed) = (Some(draft), true);
    }

    fn on_disk(&self) -> Option<&Rc<str>> {
        self.content()?.text()
    }

    fn set_aside(&mut self, draft: Option<Draft>, why: Aside) -> Option<String> {
        let id = self.port.fresh_id();
        self.others.push(Draft { id: id.clone(), at: self.port.now(), sent: None, aside: Some(why), ..draft? });
        Some(id)
    }

    fn fresh_draft(&self, base: Option<Rc<str>>, text: Rc<str>) -> Draft {
        let (id, at) = (self.port.fresh_id(), self.port.now());
        Draft { id, file: self.file.clone(), base, text, at, sent: None, aside: None }
    }
}
