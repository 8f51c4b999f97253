#pragma once

#include "views/inspector/settings_form.h"

namespace rowcall {

/// Copy table: first the source, which is a table or a query, and then the target.
class CopyForm final : public SettingsForm
{
public:
    explicit CopyForm(const InspectorContext &context);

private:
    void load() override;

    Form *m_query;
    QComboBox *m_target;
};

} // namespace rowcall
