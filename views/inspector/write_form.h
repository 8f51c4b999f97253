#pragma once

#include "model/job/write_type.h"
#include "views/inspector/text_preview.h"

namespace rowcall {

/// A Write file task's file and sheets.
class WriteForm final : public Form
{
public:
    explicit WriteForm(const InspectorContext &context);

protected:
    bool appliesTo(const Task *task) const override { return task && task->type == &writeType(); }
    void load() override;

private:
    struct SheetFields
    {
        QWidget *whole;
        QComboBox *source;
        QPushButton *remove;
        QWidget *workbookOnly;
        QLineEdit *name;
        QLineEdit *title;
        QPushButton *look;
    };

    /// One that is empty if the task has none.
    QList<SheetSettings> sheets() const;
    /// The tasks whose rows this one can use.
    Choices sources() const;
    void editSheets(const std::function<void(QList<SheetSettings> &)> &change);
    void addSheet();
    void addSheetFields();
    void askForLook(qsizetype index);
    void showPath(int row, const ResolvedTexts &resolved);

    QLineEdit *m_path;
    Label *m_pathPreview;
    QVBoxLayout *m_sheetList;
    QPushButton *m_addSheet;
    QList<SheetFields> m_fields;
    Request m_pathRequest;
    Request m_columnsRequest;
};

} // namespace rowcall
