#pragma once

#include "views/documents/project.h"

#include <QComboBox>

namespace rowcall {

/// Chooses among the usual types, and `current` if that is not one of them.
class TypeBox final : public QComboBox
{
    Q_OBJECT

public:
    explicit TypeBox(const Type &current = Type(Kind::Text));

    Type type() const { return m_types.value(currentIndex()).type; }
    void setType(const Type &type);

private:
    Fields m_types;
};

/// Renames or retypes the column of TableEdits at `column`, or with -1 adds one.
void openColumnDialog(QWidget *parent, TableDocument &document, int column);

void openNewTableDialog(QWidget *parent, Project &project);

} // namespace rowcall
