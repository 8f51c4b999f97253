#pragma once

namespace rowcall {

class Commands;
class Project;
class Workbench;

/// Offers the commands that create items, and those that act on the item that the workbench shows.
void offerItemCommands(Workbench &workbench, Project &project, Commands &commands);

} // namespace rowcall
