//! Words of the agent's own files.

catalog! {
    PersonaSoul = "Soul",
    PersonaSoulPurpose = "Its character, tone and boundaries.",
    PersonaIdentity = "Identity",
    PersonaIdentityPurpose = "Its name, emoji and avatar.",
    PersonaUser = "User",
    PersonaUserPurpose = "Who you are, and how you like things done.",
    PersonaAgents = "Instructions",
    PersonaAgentsPurpose = "The rules that it works by, and how it keeps its memory.",
    PersonaTools = "Tools",
    PersonaToolsPurpose = "Notes on your machines, devices and tools. They grant no access.",
    PersonaToolsHome = "The Tools section of AGENTS.md",
    PersonaHeartbeat = "Heartbeat",
    PersonaHeartbeatPurpose = "What it checks each time that it wakes by itself.",
    PersonaHeartbeatHome = "The heartbeat job's checklist",

    PersonaMissing = "Not written yet",
    PersonaMissingHint = "This is not written yet. Type below and save to create it.",
    PersonaUnsaved = "Unsaved",
    PersonaHeartbeatOff = "This agent's heartbeat is off, so the checklist is kept and not used. To turn it on, set agents.defaults.heartbeat.every in openclaw.json.",
    PersonaNoHeartbeat = "This agent has no heartbeat",
    PersonaNoHeartbeatHint = "The checklist is kept with the agent's heartbeat job. Give the agent a heartbeat in openclaw.json, and the gateway makes that job.",
    PersonaToolsSpill = "This text would not stay within the Tools section. Start its headings with ### or more, and close each code block.",
    PersonaRestless = "It kept changing during the save. Save again in a moment.",
}
