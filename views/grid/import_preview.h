#pragma once

#include "model/table/import/importer.h"
#include "views/documents/project.h"
#include "views/support/background.h"
#include "views/support/commands.h"
#include "views/support/widgets.h"

#include <QComboBox>

namespace rowcall {

class ImportFields;
class RowsModel;

/// A file with how to read it, and where it is to go.
struct ImportRequest
{
    QString path;
    QString warehouse;
    QString table; ///< With none, the file is read for its rows alone.
    QString fileColumn;
    JsonObject options;

    bool operator==(const ImportRequest &) const = default;
};

struct ImportAnalysis
{
    ImportTarget target;
    std::shared_ptr<const ImportSource> source;
    RowSet rows;
    RowSet lines; ///< Shown in place of the rows while there is a problem.
    std::optional<ImportProblem> problem;
};

/// Shows a file's first rows exactly as they would be stored, with the options, and with what is wrong or was
/// decided. Its owner keeps the options.
class ImportPreview final : public QWidget
{
    Q_OBJECT

public:
    enum Shape { Wide, Narrow };

    ImportPreview(Project &project, Commands &commands, Shape shape);

    /// Reads the file, unless that is what it shows already.
    void present(const ImportRequest &request);
    void readAgain();
    /// For when there is no file to read.
    void presentNothing(const QString &reason, const JsonObject &options);
    void showProblem(const ImportProblem &problem);
    void setStatus(const QString &text) { m_summary->setText(text); }

    const ImportAnalysis &analysis() const { return m_analysis; }

signals:
    void optionsEdited(const rowcall::JsonObject &options);
    void readingStarted();
    void analysed();

private:
    void edit(const ImportChoice &choice);
    void showAnalysis(const ImportAnalysis &analysis);
    void showMessages();
    void addMessage(const QString &text, const QList<ImportChoice> &choices, Tone fill);
    void showTypeOfColumn();

    Project &m_project;
    Shape m_shape;
    ImportFields *m_fields;
    QVBoxLayout *m_messages;
    RowsModel *m_rows;
    Label *m_summary;
    QComboBox *m_column;
    QComboBox *m_type;
    QWidget *m_typeChooser;
    ImportRequest m_shown;
    ImportAnalysis m_analysis;
    Request m_request;
};

} // namespace rowcall
