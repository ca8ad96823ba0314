#include "document/page.h"
#include "interact/core/messages.h"
#include "interact/files/forms.h"
#include "interact/print/print.h"

static ScuProof proof_of(ScuEditor *editor)
{
    return scu_engine_proof(scu_editor_engine(editor));
}

static bool is_proofing(ScuEditor *editor)
{
    return proof_of(editor) != SCU_PROOF_OFF;
}

static bool is_warning(ScuEditor *editor)
{
    return proof_of(editor) == SCU_PROOF_GAMUT;
}

static void show(ScuEditor *editor, ScuProof proof)
{
    scu_engine_set_proof(scu_editor_engine(editor), proof);
    g_autofree char *press = scu_press_title(scu_editor_document(editor));
    if (proof == SCU_PROOF_OFF)
        scu_show_notice(editor, _("Screen colours"));
    else if (proof == SCU_PROOF_COLORS)
        scu_show_notice(editor, _("Proof: %s"), press);
    else
        scu_show_notice(editor, _("Grey where it cannot be printed: %s"), press);
}

static void toggle_proof(ScuEditor *editor)
{
    show(editor, is_proofing(editor) ? SCU_PROOF_OFF : SCU_PROOF_COLORS);
}

static void toggle_warning(ScuEditor *editor)
{
    show(editor, is_warning(editor) ? SCU_PROOF_OFF : SCU_PROOF_GAMUT);
}

static bool has_guides(ScuEditor *editor)
{
    return scu_document_page(scu_editor_document(editor), &(ScuPage){0});
}

const ScuAction scu_print_actions[] = {
    {"print-setup", N_("Print Setup…"), "print", .panel = &scu_print_setup_form},
    {"page-guides", N_("Show the Trim and Margins"), "crop", .setting = "page-guides",
     .enabled = has_guides},
    {"proof", N_("Proof the Colours"), "shown", "<Shift>y", toggle_proof, .checked = is_proofing},
    {"gamut-warning", N_("Warn of Unprintable Colours"), "warning", "<Control><Shift>y",
     toggle_warning, .checked = is_warning},
    {0},
};
