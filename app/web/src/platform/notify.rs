//! Notifications, web push and the badge.
