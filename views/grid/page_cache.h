#pragma once

#include "views/support/background.h"

#include <QCache>

namespace rowcall {

/// A bounded cache of the pages of a long list of rows. Missing pages are loaded in the background, the one
/// that was asked for last first.
template <typename Page>
class PageCache
{
public:
    static constexpr int pageRows = 256;
    using Loader = std::function<Page(qint64 firstRow, const std::stop_token &)>;

    PageCache(std::function<void()> onLoaded, ErrorHandler onFailed)
        : m_onLoaded(std::move(onLoaded))
        , m_onFailed(std::move(onFailed))
    {
    }

    void reset(Loader loader = {})
    {
        m_request.drop();
        m_pages.clear();
        m_wanted.clear();
        m_loader = std::move(loader);
    }

    /// Each page is loaded again when it is next asked for, and serves until then.
    void expire() { ++m_generation; }

    void insert(qint64 firstRow, const Page &page)
    {
        m_pages.insert(firstRow, new Entry{page, m_generation});
    }
    static qint64 startOf(qint64 row) { return row - row % pageRows; }
    /// The first rows of the pages that were asked for last.
    const QList<qint64> &recent() const { return m_recent; }

    /// The page that holds `row`, at `row % pageRows`; null until it has been loaded.
    const Page *pageOf(qint64 row)
    {
        const qint64 first = startOf(row);
        if (m_recent.value(0, -1) != first)
            m_recent = {first, m_recent.value(0)};
        const Entry *entry = m_pages.object(first);
        if (entry && entry->generation == m_generation)
            return &entry->page;
        if (m_wanted.isEmpty() || m_wanted.last() != first) {
            m_wanted.removeAll(first);
            m_wanted = m_wanted.mid(m_wanted.size() - maxWanted) << first;
        }
        loadNext();
        return entry ? &entry->page : nullptr;
    }

private:
    struct Entry
    {
        Page page;
        quint64 generation;
    };

    static constexpr int maxPages = 128;
    static constexpr int maxWanted = 64;

    void loadNext()
    {
        if (m_request.isRunning() || m_wanted.isEmpty() || !m_loader)
            return;
        const qint64 first = m_wanted.last();
        m_request.start(
            [loader = m_loader, first](const std::stop_token &stop) { return loader(first, stop); },
            [this, first, generation = m_generation](const Page &page) {
                m_wanted.removeAll(first);
                m_pages.insert(first, new Entry{page, generation});
                m_onLoaded();
                loadNext();
            },
            [this](const Error &error) {
                m_loader = {};
                m_onFailed(error);
            });
    }

    std::function<void()> m_onLoaded;
    ErrorHandler m_onFailed;
    Loader m_loader;
    QCache<qint64, Entry> m_pages{maxPages};
    quint64 m_generation = 0;
    QList<qint64> m_wanted;
    QList<qint64> m_recent;
    Request m_request;
};

} // namespace rowcall
