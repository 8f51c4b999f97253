#pragma once

#include "views/canvas/job_scene.h"
#include "views/support/commands.h"

#include <QGraphicsView>

namespace rowcall {

/// Shows a job on a dotted background, to zoom, pan and pick tasks in. It keeps all in view until the user
/// moves it.
class CanvasView : public QGraphicsView
{
    Q_OBJECT

public:
    explicit CanvasView(Commands &commands);

    JobScene &jobScene() const { return *m_scene; }
    QAction *fitAction() const { return m_fit; }

    void showJob(const Job &job, const JobScene::LookOf &lookOf);
    void fit();
    /// Room at the top that fit() keeps free.
    void setTopMargin(int pixels) { m_topMargin = pixels; }
    /// Selects a task and brings it into view.
    void reveal(const QString &key);
    /// Writes the whole job as PNG or SVG, by the suffix of `path`.
    void exportPicture(const QString &path);

signals:
    void activated(const QString &key);

protected:
    /// From now on the view stays where it is.
    void holdStill() { m_fitsItself = false; }
    void startPanning(const QMouseEvent *event);
    /// Null for any key but an arrow.
    static QPointF directionOf(const QKeyEvent *event);

    void drawBackground(QPainter *painter, const QRectF &rect) override;
    void resizeEvent(QResizeEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    void zoomBy(qreal factor, QPoint anchor);
    void panBy(QPoint distance);
    void selectToward(QPointF direction);

    JobScene *m_scene;
    QAction *m_fit;
    int m_topMargin = 0;
    bool m_fitsItself = true;
    std::optional<QPoint> m_panPoint;
};

} // namespace rowcall
