//! Words of the file tree, and of commands on the gateway's machine.

catalog! {
    HostWaiting = "The gateway allows 30 commands a minute. This one goes ahead in {seconds} s.",
    HostSilent = "The gateway did not say how the command ended. Check the result before you try again.",
    HostFailed = "The command did not run to its end on the gateway's machine: {cause}",

    FilesNameMissing = "Type a name.",
    FilesNameBackslash = "The gateway cannot open a name with a backslash. Choose another.",
    FilesNameTooLong = "A name can have at most 255 bytes. Choose a shorter one.",
    FilesNameHidden = "Nothing named .git or node_modules is shown here. Choose another name.",
    FilesOutside = "A path must stay inside the workspace. Leave out “..”, “.” and any leading or doubled slash.",
    FilesIntoItself = "A folder cannot be moved into itself. Choose another place.",
    FilesNoWorkspace = "The gateway did not say where this agent's workspace is. Check the agent in openclaw.json.",
    FilesTaken = "“{path}” already exists. Choose another name, or move that one away first.",
    FilesGone = "“{path}” is no longer there. It may have been moved or deleted.",
    FilesNotFolder = "“{path}” is a file, not a folder. Choose another place.",
    FilesThroughLink = "“{path}” is a symbolic link, which could lead out of the workspace. Choose another place.",
    FilesForbidden = "The gateway may not change “{path}”. Check the permissions on its machine.",
    FilesDiskFull = "The gateway's disk is full. Free some space there and try again.",
    FilesFault = "The gateway's machine answered {code} for “{path}”.",
}
