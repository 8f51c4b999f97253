#pragma once

#include "views/inspector/settings_form.h"

namespace rowcall {

/// A Send mail task's settings, and the mail as it would be for the chosen row.
class MailForm final : public SettingsForm
{
public:
    explicit MailForm(const InspectorContext &context);

protected:
    void load() override;

private:
    void showMail(int row, const ResolvedTexts &resolved);

    QCheckBox *m_savesDrafts;
    QLineEdit *m_folder;
    QWidget *m_folderField;
    QWidget *m_serverLink;
    Label *m_previewTitle;
    Label *m_preview;
    Request m_mailRequest;
};

} // namespace rowcall
