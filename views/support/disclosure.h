#pragma once

#include "views/support/widgets.h"

namespace rowcall {

/// A heading that shows and hides what is under it, with a summary beside it.
class Disclosure final : public Panel
{
public:
    Disclosure(const QString &title, QWidget *content);

    void setSummary(const QString &summary) { m_summary->setText(summary); }

private:
    Label *m_summary;
};

} // namespace rowcall
