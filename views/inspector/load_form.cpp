#include "views/inspector/load_form.h"

#include "model/job/load_type.h"

#include <QGuiApplication>

namespace rowcall {

namespace {

QStringList importOptionKeys()
{
    QStringList keys{"types"};
    for (const ImportSetting &setting : importSettings())
        keys << setting.key;
    return keys;
}

} // namespace

LoadForm::LoadForm(const InspectorContext &context)
    : SettingsForm(context, loadType())
    , m_preview(new ImportPreview(context.project, context.commands, ImportPreview::Narrow))
{
    addLoadSetting("path");
    addLoadSetting("table");
    m_mode = addLoadSetting("mode");
    m_key = addLoadSetting("key");
    m_fileColumn = addLoadSetting("file_column");
    addWidget(m_preview);
    connect(m_preview, &ImportPreview::optionsEdited, this, &LoadForm::setOptions);
    // The table changes with a run, and the file in another program.
    const auto readAgain = [this] {
        if (isVisible())
            m_preview->readAgain();
        else
            m_preview->presentNothing({}, {});
    };
    connect(&context.project.catalogs(), &Catalogs::changed, this, readAgain);
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this,
            [readAgain](Qt::ApplicationState state) {
                if (state == Qt::ApplicationActive)
                    readAgain();
            });
}

QWidget *LoadForm::addLoadSetting(const QString &field)
{
    addSetting(*loadType().setting(field));
    return layout()->itemAt(layout()->count() - 1)->widget();
}

void LoadForm::load()
{
    SettingsForm::load();
    // A field that has a value stays in view, so that it can be cleared.
    const bool hasTable = !task().text("table").isEmpty();
    m_mode->setVisible(hasTable || task().text("mode") != "append");
    m_key->setVisible(hasTable && task().text("mode") == "update");
    m_fileColumn->setVisible(hasTable || !task().text("file_column").isEmpty());
    m_preview->setVisible(!task().text("path").isEmpty());
    QStringList texts;
    for (const char *field : {"path", "table", "file_column", "sheet", "encoding"})
        texts << task().text(field);
    previewTexts(m_request, context(), task(), texts,
                 [this](int, const ResolvedTexts &resolved) { preview(resolved); });
}

void LoadForm::preview(const ResolvedTexts &resolved)
{
    const auto textOf = [&](const QString &field) {
        return toCellText(resolved[task().text(field)].value).value_or(QString());
    };
    const auto unknown =
        std::ranges::find_if(resolved, [](const ResolvedText &text) { return !text.error.isEmpty(); });
    if (unknown != resolved.end() || textOf("path").isEmpty()) {
        m_shownOptions = options();
        m_preview->presentNothing(unknown == resolved.end() ? QString() : unknown->error, options());
        return;
    }
    JsonObject shown = options();
    for (const char *field : {"sheet", "encoding"}) {
        if (shown.contains(field))
            shown.setText(field, textOf(field));
    }
    m_shownOptions = shown;
    m_preview->present({QDir(context().project.workspace().folder()).filePath(textOf("path")),
                        task().warehouse, textOf("table"), textOf("file_column"), shown});
}

JsonObject LoadForm::options() const
{
    JsonObject options;
    for (const QString &key : importOptionKeys()) {
        if (!task().settings.value(key).isNull())
            options.set(key, task().settings.value(key));
    }
    return options;
}

/// Only what differs from the preview is written, so that a reference stays one.
void LoadForm::setOptions(const JsonObject &options)
{
    editTask(Tr::tr("Change how the file is read"), [&](Task &task) {
        for (const QString &key : importOptionKeys()) {
            if (!options.contains(key))
                task.settings.remove(key);
            else if (options.value(key) != m_shownOptions.value(key))
                task.settings.set(key, options.value(key));
        }
    });
}

} // namespace rowcall
