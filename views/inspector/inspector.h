#pragma once

#include "views/inspector/form.h"

namespace rowcall {

/// The settings of the selected task, or of the job. It shows each form that applies.
class Inspector final : public QWidget
{
    Q_OBJECT

public:
    explicit Inspector(const InspectorContext &context);

    void showTasks(const QStringList &keys);
    void focusField(Problem::Field field, const QString &setting = {});

private:
    void refresh();
    QString describe(const Task &task) const;

    InspectorContext m_context;
    QStringList m_keys;
    Label *m_title;
    Label *m_subtitle;
    Label *m_problems;
    QList<Form *> m_forms;
};

} // namespace rowcall
