#pragma once

#include "model/job/job.h"
#include "views/support/widgets.h"

#include <QScrollArea>

namespace rowcall {

/// A field for each :marker of a query or widget of a notebook. Hidden while there is none.
class ParameterBar final : public QScrollArea
{
    Q_OBJECT

public:
    ParameterBar();

    /// `defaults` have the values for fields that the user has not filled in; a null string is no value.
    void setParameters(const Parameters &defaults);
    NamedValues values() const;
    /// Puts the focus into the first field that has never had a value. False if there is none.
    bool focusBlankField();

signals:
    void returnPressed();

private:
    Parameters m_defaults;
    QHash<QString, QString> m_typed;
    QList<QLineEdit *> m_fields;
};

} // namespace rowcall
