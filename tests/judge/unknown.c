/* Cases with unknown sizes: what each dialect keeps, and how answers are judged. */
#include "tests/judge/support.h"

#define OF(dtype, shape) "{'dtype':'" dtype "','shape':[" shape "]}"
#define X(shape) OF("float32", shape)
#define INDICES(shape) "," OF("int64", shape)
#define SIZES(shape, data) ",{'dtype':'int64','shape':[" shape "],'data':[" data "]}"

#define HALVED(shape) ONNX(22, "MaxPool", "'kernel_shape':[2,2],'strides':[2,2]", X(shape))
#define ALIGNED(boxes, images)                                                                     \
    ONNX(22, "RoiAlign", "'output_height':2", X("null,3,null,8") "," X(boxes) INDICES(images))
#define UNPOOLED(x, ...) ONNX(22, "MaxUnpool", "'kernel_shape':[2],'strides':[2]", X(x) __VA_ARGS__)
#define TESSERACT(op, inputs) CASE("tesseract", op, "'x_scale':2,'y_scale':3", inputs)

static const struct {
    const char *test, *shape; /* NULL if it is refused */
    CaseClass class;
} examples[] = {
    {ONNX(22, "MaxPool", "'kernel_shape':[1,2,2],'strides':[1,2,2]", X("1,1,null,6,8")),
     "[1,1,null,3,4]", CLASS_VALID},
    {ONNX(22, "AveragePool", "'kernel_shape':[3,3],'strides':[2,2],'auto_pad':'SAME_UPPER'",
          X("null,4,7,null")),
     "[null,4,4,null]", CLASS_VALID},
    {ONNX(22, "GlobalMaxPool", "", X("2,null,null,null")), "[2,null,1,1]", CLASS_VALID},
    {ONNX(18, "Col2Im", "", X("null,8,null") SIZES("2", "3,4") SIZES("2", "2,2")), "[null,2,3,4]",
     CLASS_VALID},
    {ALIGNED("null,null", "null"), "[null,3,2,1]", CLASS_VALID},
    {PYTORCH("adaptive_avg_pool2d", "'output_size':[null,3]", X("2,null,null")), "[2,null,3]",
     CLASS_VALID},
    {PYTORCH("max_unpool1d", "'kernel_size':2,'output_size':[9]",
             X("1,2,null") INDICES("1,2,null")),
     "[1,2,9]", CLASS_VALID},
    {PYTORCH("unfold", "'kernel_size':2", X("3,null,5")), "[12,null]", CLASS_VALID},
    {CASE("torchvision", "ps_roi_pool", "'output_size':2", X("1,12,null,null") "," X("7,null")),
     "[7,3,2,2]", CLASS_VALID},
    {CASE("openvino", "PSROIPooling", "'output_dim':5,'group_size':2,'spatial_scale':1",
          X("1,null,8,8") "," X("null,5")),
     "[null,5,2,2]", CLASS_VALID},
    {CASE("darknet", "col2im", "'ksize':2,'channels':3,'height':4,'width':5", X("null,null")),
     "[3,4,5]", CLASS_VALID},
    {CASE("caffe", "ROIPooling", "'pooled_h':2,'pooled_w':2", X("1,3,8,8") "," X("4,null,1,1")),
     "[4,3,2,2]", CLASS_VALID},
    {CASE("tflite", "MEAN", "'axis':[1,2]", X("null,null,7,3")), "[null,3]", CLASS_VALID},
    {CASE("tosa", "MAX_POOL2D", "'kernel':[2,2],'stride':[2,2]", X("1,null,6,null")),
     "[1,null,3,null]", CLASS_VALID},
    {CASE("dldt-2019r1", "Pooling", "'kernel':'3,3','strides':'2,2'", X("null,2,null,8")),
     "[null,2,null,4]", CLASS_VALID},
    {TESSERACT("Reconfig", X("1,null,9,5")), "[1,null,4,30]", CLASS_VALID},
    {HALVED("null,3,null,6") ",'before':[{'op':'Pad','attributes':{'pads':[1,1,1,1]}},"
                             "{'op':'MaxPool','attributes':{'kernel_shape':[3,3]}}]",
     "[null,3,null,3]", CLASS_VALID},

    /* UNKNOWN-IMPLIED */
    {ALIGNED("null,4", "5"), "[5,3,2,1]", CLASS_OPEN},
    {UNPOOLED("null,3,4", INDICES("2,null,null")), "[2,3,8]", CLASS_OPEN},
    {UNPOOLED("null,3,null", INDICES("null,3,null") SIZES("3", "2,3,9")), "[2,3,9]", CLASS_OPEN},
    {TESSERACT("Maxpool", X("null,null,8,null") SIZES("2,2", "6,8,10,4")), "[2,3,4,null]",
     CLASS_OPEN},
    {CASE("darknet", "im2col", "'ksize':3", X("2,null,2")), "[18,0]", CLASS_OPEN},

    /* UNKNOWN-REFUSE */
    {ONNX(22, "MaxPool", "'kernel_shape':[0]", X("1,1,null")), NULL, CLASS_INVALID},
    {PYTORCH("max_pool2d", "'kernel_size':5", X("1,1,null,4")), NULL, CLASS_INVALID},
    {PYTORCH("adaptive_avg_pool2d", "'output_size':[-1,3]", X("2,null,4")), NULL, CLASS_INVALID},
    {ALIGNED("5,null", "6"), NULL, CLASS_INVALID},
    {ONNX(18, "Col2Im", "", X("null,7,null") SIZES("2", "3,4") SIZES("2", "2,2")), NULL,
     CLASS_INVALID},
    {ONNX(18, "Col2Im", "", X("null,8,null") SIZES("2", "3,-1") SIZES("2", "2,2")), NULL,
     CLASS_INVALID},

    /* No completion is valid, but a backend that waits for the size cannot tell. */
    {PYTORCH("max_unpool1d", "'kernel_size':9,'stride':1,'output_size':[2]",
             X("1,1,null") INDICES("1,1,null")),
     NULL, CLASS_UNDEFINED},
    {CASE("caffe", "Pooling", "'kernel_size':1", X("1,null,65536,65536")), NULL, CLASS_UNDEFINED},

    {ONNX(22, "MaxUnpool", "'kernel_shape':[1]", F32(1, "1") INDICES("1,1,null")), NULL,
     CLASS_UNDEFINED},
    {ONNX(18, "Col2Im", "", X("1,8,null") INDICES("2") SIZES("2", "2,2")), NULL, CLASS_UNSUPPORTED},
    {PYTORCH("avg_pool2d_backward", "'kernel_size':1", X("null,1,2,2") "," X("null,1,2,2")), NULL,
     CLASS_UNSUPPORTED},
};

LOOP_TEST(keeps_what_can_be_known, 0, COUNT_OF(examples))
{
    g_autoptr(Case) test = case_of(examples[_i].test);
    g_autoptr(Operation) operation = operation_from_case(test);
    ck_assert_msg(operation->class == examples[_i].class, "it is %s: %s",
                  case_class_name(operation->class), operation->error);
    g_autoptr(Result) result = operation_run(operation, PATH_REF);
    g_autofree char *shape =
        result->status == RESULT_OK ? shape_text(&result->outputs[0]->shape) : NULL;
    ck_assert_pstr_eq(shape, examples[_i].shape);
    g_autofree char *words = operation_describe(operation);
    ck_assert_msg(!shape || !strstr(words, "-1"), "%s", words);
}
END_TEST

static const struct {
    const char *test, *shape, *complaint; /* NULL if it passes */
} answers[] = {
    {HALVED("null,3,null,6"), X("null,3,null,3"), NULL},
    {HALVED("null,3,null,6"), X("null,3,null,4"), "expected [null,3,null,3]"},
    {HALVED("null,3,null,6"), X("null,3,null,null"), ": the size of axis 3 can be known"},
    {HALVED("null,3,null,6"), X("1,3,null,3"), ": the size of axis 0 cannot be known"},
    {HALVED("null,3,null,6"), X("null,3,0,3"), ": the size of axis 2 cannot be known"},
    {HALVED("1,3,4,6"), X("null,3,2,3"), ": the size of axis 0 can be known"},
    {ALIGNED("null,4", "5"), X("5,3,2,1"), NULL},
    {ALIGNED("null,4", "5"), X("null,3,2,1"), NULL},
    {ALIGNED("null,4", "5"), X("4,3,2,1"), "expected [5,3,2,1]"},
    {ALIGNED("null,4", "5"), X("null,null,2,1"), ": the size of axis 1 can be known"},
    {ALIGNED("5,4", "5"), X("null,3,2,1"), ": the size of axis 0 can be known"},
    {UNPOOLED("null,3,4", INDICES("2,null,4")), X("2,null,8"), NULL},
    {UNPOOLED("null,3,4", INDICES("2,null,4")), X("2,3,null"), ": the size of axis 2 can be known"},
};

LOOP_TEST(judges_what_can_be_known, 0, COUNT_OF(answers))
{
    g_autofree char *answer = g_strdup_printf(GIVES("%s"), answers[_i].shape);
    Verdict verdict = verdict_on(answers[_i].test, answer, (Terms){0});
    const char *complaint = answers[_i].complaint;
    ck_assert_int_eq(verdict.symptom, complaint ? SYMPTOM_WRONG_SHAPE : SYMPTOM_NONE);
    ck_assert_int_eq(verdict.outcome, complaint ? OUTCOME_FAIL : OUTCOME_PASS);
    ck_assert_msg(!complaint || g_str_has_suffix(verdict.message, complaint), "%s",
                  verdict.message);
}
END_TEST

TEST(strictness_demands_an_implied_size)
{
    Verdict verdict =
        verdict_on(ALIGNED("null,4", "5"), GIVES(X("null,3,2,1")), (Terms){.strict = true});
    ck_assert_int_eq(verdict.symptom, SYMPTOM_WRONG_SHAPE);
}
END_TEST

TEST(a_tensor_with_values_has_no_unknown_size)
{
    g_autoptr(json_object) object = parse("{", "'dtype':'float32','shape':[null,2],'data':[1,2]");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(tensor_from_json(object, "x", &error));
    ck_assert_str_eq(error->message,
                     "x.shape [null,2] has an unknown size, so the tensor can have no data");
}
END_TEST

TEST(an_unknown_size_is_within_any_limit)
{
    g_autoptr(Case) test = case_of(HALVED("null,3,null,6"));
    g_autoptr(Operation) operation = operation_from_case(test);
    Limits limits = limits_none();
    limits.max[LIMIT_BATCH] = 1;
    limits.max[LIMIT_SIZE] = 6;
    ck_assert(limits_admit(&limits, test, operation));
    limits.max[LIMIT_SIZE] = 5;
    ck_assert(!limits_admit(&limits, test, operation));
}
END_TEST
