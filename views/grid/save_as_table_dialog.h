#pragma once

#include "views/documents/project.h"

#include <QComboBox>

namespace rowcall {

/// Asks for a name, and for a warehouse if there are several. `rows` is called on another thread.
void askToSaveAsTable(QWidget *parent, Project &project, const QString &title, const QString &suggestion,
                      const std::function<RowSet()> &rows);

/// Chooses among the warehouses in which Rowcall can create a table.
QComboBox *makeWritableWarehouseBox(Project &project);

} // namespace rowcall
