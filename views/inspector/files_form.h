#pragma once

#include "views/grid/rows_model.h"
#include "views/inspector/settings_form.h"

namespace rowcall {

/// List files: the pattern, and the files that it finds now.
class FilesForm final : public SettingsForm
{
public:
    explicit FilesForm(const InspectorContext &context);

private:
    void load() override;
    void list(const ResolvedText &pattern);
    void present(const RowSet &files, const QString &summary, Tone tone = Tone::Muted);

    RowsModel *m_files;
    Label *m_summary;
    QWidget *m_grid;
    Request m_request;
};

} // namespace rowcall
