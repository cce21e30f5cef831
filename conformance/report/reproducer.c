#include "report/reproducer.h"

#include "base/text.h"

static const Reproducer *reproducer_of(const Report *report, const Finding *finding)
{
    for (guint i = 0; report->reproducers && i < report->reproducers->len; i++)
        if (report->findings->pdata[i] == finding)
            return report->reproducers->pdata[i];
    return NULL;
}

void put_reproducer(json_object *object, const Report *report, const Finding *finding)
{
    const Reproducer *reproducer = reproducer_of(report, finding);
    if (!reproducer)
        return;
    json_object *entry = put(object, "reproducer", json_object_new_object());
    put_text(entry, "rule", reproducer->rule);
    put_text(entry, "script", reproducer->script.text);
    put_text(entry, "script_file", reproducer->script.name);
    put_text(entry, "data_file", reproducer->data.name);
    put_text(entry, "markdown_file", reproducer->markdown.name);
}

void append_reproducer(GString *html, const Report *report, const Finding *finding)
{
    const Reproducer *reproducer = reproducer_of(report, finding);
    if (!reproducer || !reproducer->script.text)
        return;
    append_markup(html, "<details open><summary>Reproducer: %s", reproducer->script.name);
    if (reproducer->data.name)
        append_markup(html, ", which needs %s beside it", reproducer->data.name);
    append_markup(html, "</summary><pre>%s</pre></details>\n", reproducer->script.text);
}
