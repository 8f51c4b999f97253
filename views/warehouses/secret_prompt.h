#pragma once

#include "views/documents/project.h"

namespace rowcall {

/// While `parent` lives, a server that wants a secret gets it asked for in a dialog.
void askForSecrets(QWidget *parent, Project &project);

} // namespace rowcall
