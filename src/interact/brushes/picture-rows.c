#include "interact/brushes/picture-rows.h"

static const struct {
    const char *title;
    const char *picture, *choose, *remove, *row; /* names of controls */
} parts[SCU_BRUSH_PARTS] = {
    {N_("Tip"), "tip", "choose-tip", "remove-tip", "tip/row"},
    {N_("Grain"), "grain", "choose-grain", "remove-grain", "grain/row"},
    {N_("Second Tip"), "dual-tip", "choose-dual-tip", "remove-dual-tip", "dual-tip/row"},
};

const char *scu_brush_part_title(ScuBrushPart part)
{
    return parts[part].title;
}

static ScuControl own_picture(size_t offset, ScuBrushPart part)
{
    return (ScuControl){
        parts[part].picture, SCU_CONTROL_PICTURE, parts[part].title, .labeled = true,
        .offset = offset + offsetof(ScuPictureRows, own) + part * sizeof(ScuPictureValue)};
}

static ScuControl row_of(const char *name, const ScuControl *members)
{
    return (ScuControl){name, SCU_CONTROL_GROUP, .across = true, .members = members};
}

ScuControl scu_picture_rows_summary(ScuPictureRows *self, size_t offset)
{
    self->both[0] = own_picture(offset, SCU_BRUSH_TIP);
    self->both[1] = own_picture(offset, SCU_BRUSH_GRAIN);
    return row_of("pictures", self->both);
}

ScuControl *scu_picture_rows_chooser(ScuPictureRows *self, size_t offset, ScuBrushPart part,
                                     ScuControl *row)
{
    ScuControl *header = self->headers[part];
    header[0] = part == SCU_BRUSH_DUAL_TIP
                    ? own_picture(offset, part)
                    : (ScuControl){"part", SCU_CONTROL_LABEL, parts[part].title};
    header[1] = (ScuControl){parts[part].choose, SCU_CONTROL_BUTTON, N_("Use a Picture…"), "image",
                             .labeled = true};
    header[2] = (ScuControl){parts[part].remove, SCU_CONTROL_BUTTON, N_("Remove"), "trash"};
    *row++ = row_of(parts[part].row, header);
    if (part == SCU_BRUSH_DUAL_TIP)
        return row;

    memset(self->cells, 0, sizeof self->cells);
    for (int i = 0; scu_stock_picture_title(part, i); i++) {
        ScuControl *cells = self->cells[i / SCU_PICTURES_A_ROW];
        g_snprintf(self->names[i], sizeof self->names[i], "%s/%d", parts[part].picture, i);
        cells[i % SCU_PICTURES_A_ROW] =
            (ScuControl){self->names[i], SCU_CONTROL_PICTURE, scu_stock_picture_title(part, i),
                         .offset = offset + offsetof(ScuPictureRows, stock)};
        if (i % SCU_PICTURES_A_ROW == 0)
            *row++ = row_of("stock", cells);
    }
    return row;
}

ScuPictureControl scu_picture_control(const char *name)
{
    for (ScuBrushPart part = 0; name && (int)part < SCU_BRUSH_PARTS; part++) {
        size_t length = strlen(parts[part].picture);
        guint64 stock;
        if (g_str_equal(name, parts[part].picture))
            return (ScuPictureControl){SCU_OWN_PICTURE, part};
        if (g_str_equal(name, parts[part].choose))
            return (ScuPictureControl){SCU_CHOOSE_FILE, part};
        if (g_str_equal(name, parts[part].remove))
            return (ScuPictureControl){SCU_REMOVE, part};
        if (g_str_has_prefix(name, parts[part].picture) && name[length] == '/' &&
            g_ascii_string_to_unsigned(name + length + 1, 10, 0, SCU_MOST_STOCK_PICTURES, &stock,
                                       NULL))
            return (ScuPictureControl){SCU_STOCK_PICTURE, part, (int)stock};
    }
    return (ScuPictureControl){SCU_NO_PICTURE};
}
