//! Attachments, commands, references and the budget.

catalog! {}
