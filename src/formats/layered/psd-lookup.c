#include "formats/layered/psd-lookup.h"

#include "document/color-lookup.h"
#include "formats/layered/descriptor.h"
#include "formats/lcms.h"
#include "io/packing.h"
#include "io/values.h"

#include <lcms2_plugin.h>

static cmsHTRANSFORM transform_of(ScuOpenProfile *lookup, GBytes *painting_profile)
{
    g_autoptr(ScuOpenProfile) painting = scu_profile_open(painting_profile);
    bool is_abstract = cmsGetDeviceClass(lookup) == cmsSigAbstractClass;
    if (is_abstract ? !painting : cmsGetDeviceClass(lookup) != cmsSigLinkClass)
        return NULL;
    cmsHPROFILE chain[] = {painting, lookup, painting};
    return cmsCreateMultiprofileTransform(is_abstract ? chain : &chain[1], is_abstract ? 3 : 1,
                                          TYPE_RGB_16, TYPE_RGB_16, INTENT_PERCEPTUAL,
                                          cmsFLAGS_NOOPTIMIZE);
}

json_object *scu_psd_read_lookup(ScuReader block, GBytes *painting_profile)
{
    enum { SIDE = SCU_MAX_LOOKUP_SIDE };
    scu_read_bytes(&block, 2 + 4); /* two versions */
    g_autoptr(json_object) described = scu_descriptor_read(&block, NULL);
    size_t size;
    const uint8_t *data = scu_member_data(described, "profile", &size);
    if (!described || size > SCU_MAX_PROFILE_SIZE)
        return NULL;
    /* Until a table is chosen it changes nothing, as a cube's own corners do. */
    int side = json_object_object_length(described) > 1 ? SIDE : 2;
    size_t count = scu_lookup_sample_count(side) / 3;
    g_autofree uint16_t *samples = g_new(uint16_t, 3 * count);
    for (size_t i = 0; i < count; i++) {
        const size_t place[] = {i / side / side, i / side % side, i % side};
        for (int channel = 0; channel < 3; channel++)
            samples[3 * i + channel] = scu_sample16((double)place[channel] / (side - 1));
    }
    if (side == SIDE) {
        g_autoptr(GBytes) profile = g_bytes_new_static(data, size);
        g_autoptr(ScuOpenProfile) lookup = data ? scu_profile_open(profile) : NULL;
        cmsHTRANSFORM transform = lookup ? transform_of(lookup, painting_profile) : NULL;
        if (!transform)
            return NULL;
        cmsDoTransform(transform, samples, samples, (cmsUInt32Number)count);
        cmsDeleteTransform(transform);
    }
    return scu_lookup_table_new(side, samples);
}

static GBytes *device_link_of(json_object *table)
{
    int side = 0;
    g_autofree uint16_t *samples = scu_lookup_table_read(table, &side, NULL);
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 3, 3);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocCLut16bit(NULL, side, 3, 3, samples));
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    g_autoptr(ScuOpenProfile) link = cmsCreateLinearizationDeviceLink(
        cmsSigRgbData,
        ((_cmsStageToneCurvesData *)cmsStageData(cmsPipelineGetPtrToFirstStage(pipeline)))
            ->TheCurves);
    cmsWriteTag(link, cmsSigAToB0Tag, pipeline);
    cmsPipelineFree(pipeline);
    return scu_profile_save(link, "Colour lookup table");
}

void scu_psd_put_lookup(GByteArray *to, json_object *table)
{
    g_autoptr(GBytes) link = device_link_of(table);
    scu_put_u16(to, 1);
    ScuDescriptorWriter writer = scu_descriptor_start(to, "null");
    scu_descriptor_enum(&writer, "lookupType", "colorLookupType", "deviceLinkProfile");
    scu_descriptor_text(&writer, "Nm  ", "Custom");
    scu_descriptor_bool(&writer, "Dthr", false);
    scu_descriptor_data(&writer, "profile", scu_reader_of(link));
}
