#pragma once

#include "views/canvas/task_editor.h"

namespace rowcall {

/// One drag on the canvas. It changes only the scene until it is finished, and then the job, in one undo
/// step. Destroying it unfinished leaves the job as it was. Points are in scene coordinates.
class Gesture
{
public:
    virtual ~Gesture() = default;

    virtual void moveTo(QPointF point) = 0;
    virtual void finish() = 0;
    /// Why letting go here would do nothing.
    virtual QString objection() const { return {}; }
    virtual QRectF band() const { return {}; }
};

/// Moves the selected cards; one alone can be dropped between the steps of a For each, or dragged out of it.
std::unique_ptr<Gesture> startMoving(JobScene &scene, TaskEditor &editor, NodeItem &grabbed, QPointF point);
std::unique_ptr<Gesture> startConnecting(JobScene &scene, TaskEditor &editor, NodeItem &source, bool outcome);
std::unique_ptr<Gesture> startSelecting(JobScene &scene, QPointF point);

} // namespace rowcall
