#include "views/inspector/files_form.h"

#include "model/job/files_type.h"
#include "model/table/file_list.h"
#include "views/grid/grid_view.h"
#include "views/support/dialog.h"
#include "views/support/dropped_path.h"
#include "views/support/error_text.h"

namespace rowcall {

namespace {

constexpr int fileListHeight = 170;

} // namespace

FilesForm::FilesForm(const InspectorContext &context)
    : SettingsForm(context, filesType())
    , m_files(new RowsModel(this))
    , m_summary((new Label)->wrapped())
{
    const TaskSetting &pattern = *filesType().setting("pattern");
    addSetting(pattern);
    QPushButton *choose = makeButton(Tr::tr("Choose a folder"), "folder-open");
    connect(choose, &QPushButton::clicked, this, [this, &pattern] {
        const QString folder = this->context().project.workspace().folder();
        askForFile(this, FileChoice::Folder, filesType().label, folder, {},
                   [this, &pattern, folder](const QString &path) {
                       change(pattern, Value::text(pathFrom(folder, path)));
                   });
    });
    auto *grid = new GridView(Tr::tr("Files found"), m_files, context.commands);
    grid->setFrameShape(QFrame::StyledPanel);
    grid->setFixedHeight(fileListHeight);
    m_grid = grid;
    addWidget(holding(column({holding(row({choose, nullptr})), m_summary, grid}, 0, theme::small)));
}

void FilesForm::load()
{
    SettingsForm::load();
    const QString pattern = task().text("pattern");
    if (pattern.isEmpty()) {
        m_request.drop();
        present({}, {});
        return;
    }
    previewTexts(m_request, context(), task(), {pattern},
                 [this, pattern](int, const ResolvedTexts &resolved) { list(resolved[pattern]); });
}

void FilesForm::list(const ResolvedText &pattern)
{
    if (!pattern.error.isEmpty()) {
        present({}, pattern.error);
        return;
    }
    m_request.start(
        [text = toText(pattern.value), folder = context().project.workspace().folder()](
            const std::stop_token &stop) { return listFiles(text, folder, stop); },
        [this](const RowSet &files) { present(files, Tr::tr("%Ln file(s) now", nullptr, files.rowCount())); },
        [this](const Error &error) { present({}, windowText(error), Tone::Danger); });
}

void FilesForm::present(const RowSet &files, const QString &summary, Tone tone)
{
    m_files->updateRows(files);
    m_grid->setVisible(files.rowCount() > 0);
    m_summary->setTone(tone);
    m_summary->showText(summary);
}

} // namespace rowcall
