#include "model/python/interpreter.h"

#include <QSettings>

namespace rowcall {
namespace {

constexpr auto pythonKey = "notebooks/python";

} // namespace

QString pythonInterpreter()
{
    for (const QString &choice : {qEnvironmentVariable("ROWCALL_PYTHON"), pythonSetting()}) {
        if (!choice.isEmpty())
            return choice;
    }
    return "python3";
}

QString pythonSetting()
{
    return QSettings().value(pythonKey).toString();
}

void setPythonSetting(const QString &program)
{
    QSettings().setValue(pythonKey, program);
}

} // namespace rowcall
