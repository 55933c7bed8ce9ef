//! Words of the workspace's frame, and of the copies that panels keep.

catalog! {
    Workspace = "Workspace",
    WorkspacePanes = "Parts of the workspace",
    WorkspaceNoAgent = "There is no such agent",
    WorkspaceNoAgentHint = "It may have been deleted. Choose another agent above.",
    Files = "Files",
    Memory = "Memory",
    Persona = "Agent files",
    Schedules = "Schedules",
    Skills = "Skills",
    Usage = "Usage",
    Activity = "Activity",
    Devices = "Devices",

    CopyOffline = "Offline. This is a copy from {when}.",
    CopyNotRefreshed = "This is a copy from {when}. It could not be refreshed: {cause}",
    NoCopy = "This is not on this device yet",
    NoCopyHint = "It is read when the gateway is back, and kept for offline use from then on.",
    PanelFailed = "This could not be read",
}
