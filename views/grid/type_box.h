#pragma once

#include "model/data/row_set.h"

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

} // namespace rowcall
