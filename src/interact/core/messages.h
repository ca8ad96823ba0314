/* Telling the painter things, and asking them things. Text is translated by the caller. No answer
 * comes if the painter cancels, or once the owner has been forgotten. */
#pragma once

#include "interact/core/panel.h"

/* A few words that show for a moment over the canvas. */
void scu_show_notice(ScuEditor *editor, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A sentence on what went wrong, which stays until it can be read. */
void scu_show_problem(ScuEditor *editor, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same for the end of a long job, with details that the painter may ask for, or NULL. */
void scu_show_report(ScuEditor *editor, const char *summary, const char *details);

enum { SCU_MOST_ANSWERS = 3 };

typedef struct {
    const char *heading, *body;
    const char *name; /* if it is not NULL, a name is asked for, starting from this one */
    /* The answer is a button's `name`, or else the name that was typed. With no buttons, there is
     * Close, or for a name Cancel and OK. */
    struct {
        const char *name, *title;
        ScuRole role;
    } buttons[SCU_MOST_ANSWERS];
    ScuAnswerFunc answer;
    void *owner;
    bool answers_cancel; /* with "cancel", where otherwise no answer would come */
} ScuQuestion;

void scu_ask(ScuEditor *editor, const ScuQuestion *question);

typedef enum { SCU_FILE_TO_OPEN, SCU_FILES_TO_OPEN, SCU_FILE_TO_SAVE, SCU_FOLDER } ScuFileChoice;

typedef struct {
    ScuFileChoice kind;
    const char *title;
    const char *name;              /* to suggest, for saving */
    const char *filter;            /* what the extensions are called, or NULL for any file */
    const char *const *extensions; /* without the dot, and ended by NULL */
    ScuAnswerFunc answer;          /* called for each path */
    void *owner;
} ScuFileQuestion;

void scu_ask_for_file(ScuEditor *editor, const ScuFileQuestion *question);
/* The same for any file that can be opened as a painting. */
void scu_ask_for_pictures(ScuEditor *editor, ScuFileChoice kind, const char *title,
                          ScuAnswerFunc answer, void *owner);
/* See scu_studio_answer(). */
void scu_answer_with_files(ScuEditor *editor, int id, const char *const *paths);
