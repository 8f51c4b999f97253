#pragma once

#include "views/grid/import_preview.h"
#include "views/inspector/settings_form.h"

namespace rowcall {

/// Load file: where the rows go, and the import's preview of the chosen row's file.
class LoadForm final : public SettingsForm
{
public:
    explicit LoadForm(const InspectorContext &context);

private:
    void load() override;
    QWidget *addLoadSetting(const QString &field);
    void preview(const ResolvedTexts &resolved);
    void setOptions(const JsonObject &options);
    JsonObject options() const;

    QWidget *m_mode;
    QWidget *m_key;
    QWidget *m_fileColumn;
    ImportPreview *m_preview;
    JsonObject m_shownOptions;
    Request m_request;
};

} // namespace rowcall
