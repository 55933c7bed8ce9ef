//! Approvals, questions and notifications.

catalog! {
    Approvals = "Approvals",
}
