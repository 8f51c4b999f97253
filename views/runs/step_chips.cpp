#include "views/runs/step_chips.h"

#include "model/data/wording.h"
#include "views/support/flow_layout.h"
#include "views/support/widgets.h"

namespace rowcall {

namespace {

constexpr qsizetype maxChipLength = 16;

} // namespace

StepChips::StepChips()
{
    setLayout(new FlowLayout);
    hide();
}

void StepChips::showSteps(const QStringList &keys, const QList<State> &states, int current)
{
    for (int step = int(m_chips.size()); step < keys.size(); ++step) {
        m_chips << makeButton(QString());
        m_chips.last()->setCheckable(true);
        m_chips.last()->setAutoExclusive(true);
        layout()->addWidget(m_chips.last());
        connect(m_chips.last(), &QPushButton::clicked, this, [this, step] { emit chosen(step); });
    }
    for (int step = 0; QPushButton * chip : std::as_const(m_chips)) {
        const State state = states.value(step);
        const QString description =
            tr("%1: %2", "a step and its state").arg(keys.value(step), stateLabel(state));
        chip->setText(plainMenuText(abridged(keys.value(step), maxChipLength)));
        chip->setIcon(theme::iconOf(state));
        chip->setAccessibleName(description);
        chip->setToolTip(plainToolTip(description));
        chip->setChecked(step == current);
        chip->setVisible(step++ < keys.size());
    }
    setVisible(keys.size() > 1);
}

} // namespace rowcall
