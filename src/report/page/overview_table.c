#include "report/page/overview_table.h"

#include "report/escape.h"
#include "report/page/html.h"

// A cell links to its first failure, or else to the result with its worst margin.
static void write_answer(FILE *stream, const Overview *overview, const OverviewRow *row, Question question)
{
    const Wording wording = overview_wording(row, question);
    const Census *census = &row->answers[question];
    const Result *results = overview->report->results, *failure = census->failed[0];
    // A narrow screen shows each cell under its heading.
    fprintf(stream, "<td data-heading=\"%s\"><div>", overview->headings[question]);
    if (failure)
        fprintf(stream, "<a href=\"#failure.%td\">", failure - results);
    fprintf(stream, "<span class=\"verdict %s\">%s</span>%s ", VERDICT_NAMES[wording.tone], wording.word,
            failure ? "</a>" : "");
    if (*wording.number && census->closest.result)
        fprintf(stream, "<a href=\"#result.%td\">%s</a>", census->closest.result - results, wording.number);
    else
        fputs(wording.number, stream);
    for (size_t k = 0; k < wording.detail_count; k++) {
        fputs(k == 0 ? "<small>" : "; ", stream);
        write_xml_text(stream, wording.details[k]);
    }
    fprintf(stream, "%s</div></td>", wording.detail_count > 0 ? "</small>" : "");
}

void overview_table_write(FILE *stream, const Overview *overview)
{
    if (overview->row_count == 0)
        return;
    fprintf(stream, "<table class=\"overview\">\n<thead><tr>%s<th>backend</th>",
            overview->has_models ? "<th>model</th>" : "");
    for (Question question = 0; question < QUESTION_COUNT; question++)
        html_element(stream, "th", overview->headings[question] ? overview->headings[question] : "");
    fputs("</tr></thead>\n", stream);
    for (const OverviewRow *row = overview->rows; row < overview->rows + overview->row_count; row++) {
        fputs("<tr>", stream);
        if (overview->has_models)
            html_element(stream, "th class=\"model\"", *row->model ? row->model : "-");
        html_element(stream, "th", *row->backend ? row->backend : "-");
        for (Question question = 0; question < QUESTION_COUNT; question++)
            if (overview->headings[question])
                write_answer(stream, overview, row, question);
        fputs("</tr>\n", stream);
    }
    fputs("</table>\n", stream);
    for (size_t k = 0; k < overview->note_count; k++)
        html_element(stream, "p class=\"note\"", overview->notes[k]);
}
