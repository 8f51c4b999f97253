#pragma once

#include <QTextBrowser>

namespace rowcall {

/// Shows the pages of the manual that is compiled in, and follows the links among them.
class ManualView final : public QTextBrowser
{
    Q_OBJECT

public:
    ManualView();

    /// `page` is relative to the project, as in "docs/runs.md#repair".
    void showPage(const QString &page);
    static QString textOf(const QString &page);

signals:
    void pageShown(const QString &page);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void styleBlocks();
    void styleTables();
    void fitPictures();
    void scrollToHeading(const QString &anchor);

    QString m_page;
};

} // namespace rowcall
