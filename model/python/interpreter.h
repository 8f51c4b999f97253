#pragma once

#include <QString>

namespace rowcall {

/// The Python for notebooks: ROWCALL_PYTHON, else the user's setting, else python3.
QString pythonInterpreter();
QString pythonSetting();
void setPythonSetting(const QString &program);

} // namespace rowcall
