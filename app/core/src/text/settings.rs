//! The settings screen.

catalog! {
    Appearance = "Appearance",
    Theme = "Theme",
    ThemeHint = "Applies to this browser.",
    ThemeSystem = "System",
    ThemeLight = "Light",
    ThemeDark = "Dark",
    Connection = "Connection",
    Gateway = "Gateway",
    Change = "Change",
    TypedSecret = "Token or password",
    TypedSecretHint = "You entered one for this gateway, and this browser has it.",
    Forget = "Forget",
    SignedIn = "Signed in",
    SignOut = "Sign out",
    SignOutHint = "Saved chats and drafts stay on this device.",
    SignOutUnsent = "Some messages are not sent yet. They stay on this device until you sign in again.",
    SignOutFailed = "You are still signed in, because the relay could not be reached. Try again once it is back.",
    About = "About",
}
