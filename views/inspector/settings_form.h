#pragma once

#include "views/inspector/text_preview.h"

namespace rowcall {

/// The form for the settings of one task type: a field for each, as its descriptor says. A type that needs
/// more derives from this, and has addSetting() for the fields that are as usual.
class SettingsForm : public Form
{
public:
    enum class FieldPreviews { Shown, Hidden };

    /// Has no fields yet.
    SettingsForm(const InspectorContext &context, const TaskType &type,
                 FieldPreviews previews = FieldPreviews::Shown);

    /// A text completes references, and shows what they come to for the chosen row. A setting of the kind
    /// Json gets no field.
    void addSetting(const TaskSetting &setting);

protected:
    bool appliesTo(const Task *task) const override { return task && task->type == &m_type; }
    void load() override;
    /// One undo step. An empty text or list removes the setting, so that its fallback holds.
    void change(const TaskSetting &setting, const Value &value);

private:
    void addLine(const TaskSetting &setting);
    void addLines(const TaskSetting &setting);
    void addChoice(const TaskSetting &setting);
    void addFlag(const TaskSetting &setting);
    void addWithPreview(const TaskSetting &setting, QWidget *content, QWidget *focus);
    void askForPath(const TaskSetting &setting);
    void showPreviews(int row, const ResolvedTexts &resolved);

    const TaskType &m_type;
    FieldPreviews m_fieldPreviews;
    QList<std::function<void()>> m_loaders;
    QMap<QString, Label *> m_previews; ///< By the setting's field.
    Request m_previewRequest;
};

} // namespace rowcall
