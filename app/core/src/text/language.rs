//! The choice of language, the signs that join words, and words that are shown from outside the app.

catalog! {
    Language = "Language",
    LanguageHint = "Changing it reloads the page. Drafts are kept.",
    LanguageOfBrowser = "As the browser ({language})",
    LanguageAction = "Language: {language}",
    LanguageNotFetched = "The language could not be downloaded. Check the connection, and try again.",
    LanguageFellBack = "{language} could not be downloaded, so English is shown. Check the connection, and reload.",
    LanguageNotKept = "The choice could not be stored. Allow site data, or put the language first in the browser’s settings.",

    BetweenItems = ", ",
    BetweenSentences = " ",
    Labelled = "{label}: {value}",
    // The units that may be typed in a length of time. The English ones are always understood.
    MinuteWords = "m min mins minute minutes",
    HourWords = "h hr hrs hour hours",

    // static/index.html has these, and static/language.js looks them up.
    CrashTitle = "Ganglion has stopped",
    CrashHint = "It could not load, or it met a fault. Your drafts and unsent messages are stored on this device.",

    // The gateway pushes these, and static/sw.js looks them up.
    PushedApproval = "OpenClaw approval requested",
    PushedApprovalBody = "Open OpenClaw to review this request.",
    PushedQuestion = "OpenClaw needs an answer",
    PushedQuestionBody = "An agent has a question for you.",
    PushedFinished = "OpenClaw agent finished",
    PushedFinishedBody = "An agent completed its response.",
}
