#pragma once

#include "tests/support/sandbox.h"

namespace rowcall::test {

/// Imports a file of the sandbox into the table t. `settings` has the members of a Load task, without their
/// braces and in single quotes. Gives "name type,…: rows" and a line for each notice, or else the error.
/// Either is followed by its choices, as in [header_row=0].
QString importFile(Sandbox &box, const QString &file, const QByteArray &settings = {},
                   const QString &warehouse = localWarehouseId);
/// The same for a CSV file with these bytes.
QString importBytes(Sandbox &box, const QByteArray &bytes, const QByteArray &settings = {},
                    const QString &warehouse = localWarehouseId);

/// Runs Python in the sandbox's folder, and gives all that it has printed.
QString runPython(const Sandbox &box, const QString &code);

} // namespace rowcall::test
