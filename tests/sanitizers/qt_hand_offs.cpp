// Debian's Qt is built without ThreadSanitizer, which therefore cannot see how Qt hands work from one thread
// to another. The linker sends those calls through here, where they are announced.

#include <QFutureInterface>
#include <QObject>
#include <QThread>
#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

// Declares the Qt function with that symbol as real_NAME, and begins the definition of its stand-in.
#define WRAP(Result, name, symbol, parameters)                                                               \
    Result real_##name parameters __asm__("__real_" symbol);                                                 \
    Result wrapped_##name parameters __asm__("__wrap_" symbol);                                              \
    Result wrapped_##name parameters

namespace {

char futures;

class HandedSlot final : public QtPrivate::QSlotObjectBase
{
public:
    explicit HandedSlot(std::function<void()> work)
        : QSlotObjectBase(&HandedSlot::dispatch)
        , m_work(std::move(work))
    {
        __tsan_release(this);
    }

private:
    static void dispatch(int operation, QSlotObjectBase *base, QObject *, void **, bool *)
    {
        __tsan_acquire(base);
        if (operation == Call)
            static_cast<HandedSlot *>(base)->m_work();
        else if (operation == Destroy)
            delete static_cast<HandedSlot *>(base);
    }

    std::function<void()> m_work;
};

} // namespace

WRAP(bool, invoke,
     "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv",
     (QObject * object, QtPrivate::QSlotObjectBase *slot, Qt::ConnectionType type, void *result))
{
    QThread *thread = object->thread();
    auto *handed = new HandedSlot([=]() mutable {
        slot->call(object, &result);
        slot->destroyIfLastRef();
        __tsan_release(thread);
    });
    const bool isInvoked = real_invoke(object, handed, type, result);
    if (type == Qt::BlockingQueuedConnection)
        __tsan_acquire(thread);
    return isInvoked;
}

WRAP(bool, waitForThread, "_ZN7QThread4waitE14QDeadlineTimer", (QThread * thread, QDeadlineTimer deadline))
{
    const bool hasEnded = real_waitForThread(thread, deadline);
    __tsan_acquire(thread);
    return hasEnded;
}

WRAP(void, startRunnable, "_ZN11QThreadPool5startEP9QRunnablei",
     (QThreadPool * pool, QRunnable *work, int priority))
{
    class Handed final : public QRunnable
    {
    public:
        Handed(QThreadPool *pool, QRunnable *work)
            : m_pool(pool)
            , m_work(work)
        {
            __tsan_release(this);
        }

        void run() override
        {
            __tsan_acquire(this);
            m_work->run();
            m_work.reset();
            __tsan_release(m_pool);
        }

    private:
        QThreadPool *m_pool;
        std::unique_ptr<QRunnable> m_work;
    };
    real_startRunnable(pool, new Handed(pool, work), priority);
}

WRAP(void, startFunction, "_ZN11QThreadPool5startESt8functionIFvvEEi",
     (QThreadPool * pool, std::function<void()> work, int priority))
{
    wrapped_startRunnable(pool, QRunnable::create(std::move(work)), priority);
}

WRAP(bool, waitForPool, "_ZN11QThreadPool11waitForDoneEi", (QThreadPool * pool, int milliseconds))
{
    const bool isDone = real_waitForPool(pool, milliseconds);
    __tsan_acquire(pool);
    return isDone;
}

WRAP(void, finishFuture, "_ZN20QFutureInterfaceBase14reportFinishedEv", (QFutureInterfaceBase * future))
{
    __tsan_release(&futures);
    real_finishFuture(future);
}

WRAP(void, waitForFuture, "_ZN20QFutureInterfaceBase15waitForFinishedEv", (QFutureInterfaceBase * future))
{
    real_waitForFuture(future);
    __tsan_acquire(&futures);
}
