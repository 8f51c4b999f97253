#include "views/runs/run_picker.h"

#include "views/runs/run_wording.h"
#include "views/theme/style.h"
#include "views/theme/theme.h"

#include <QAbstractItemView>

namespace rowcall {
namespace {

constexpr int listedRuns = 500;
constexpr int widestList = 720;

} // namespace

RunPicker::RunPicker(const QString &name)
{
    setAccessibleName(name);
    setProperty(Style::showsFirstPart, true);
    setFixedWidth(108);
    setMaxVisibleItems(16);
    view()->setTextElideMode(Qt::ElideRight);
    connect(this, &QComboBox::activated, this, [this] { emit chosen(currentData().toLongLong()); });
}

void RunPicker::showRuns(const QList<RunSummary> &newestFirst, qint64 currentId)
{
    if (view()->isVisible())
        return;
    clear();
    for (const RunSummary &run : newestFirst) {
        if (count() < listedRuns || run.id == currentId)
            addItem(theme::iconOf(run.status.state), describeRun(run), run.id);
    }
    setCurrentIndex(findData(currentId));
}

QString RunPicker::currentTitle() const
{
    return tr("Run %1").arg(currentData().toLongLong());
}

void RunPicker::showPopup()
{
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 2 * theme::large, widestList));
    QComboBox::showPopup();
}

} // namespace rowcall
