#pragma once

#include <QList>
#include <QString>

namespace rowcall {

/// An entry of a combo box.
struct Choice
{
    QString label;
    QString value;

    bool operator==(const Choice &) const = default;
};

using Choices = QList<Choice>;

} // namespace rowcall
