// Lesson 20's table: J48's ten-fold accuracy with each leak, in Weka itself, as a mean over some seeds.
//
//     java -cp /usr/share/java/weka.jar tests/lessons/WekaLeaks.java FILE.arff SEEDS
//
// The class is the file's last attribute.

import java.util.Locale;
import java.util.Random;
import weka.attributeSelection.LatentSemanticAnalysis;
import weka.classifiers.Evaluation;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;
import weka.filters.Filter;
import weka.filters.unsupervised.instance.Resample;

public class WekaLeaks {
    static Instances shuffled(Instances data, int seed) {
        Instances labels = new Instances(data);
        labels.randomize(new Random(-seed)); // not the order in which the folds are dealt
        Instances copy = new Instances(data);
        for (int i = 0; i < copy.numInstances(); i++) {
            copy.instance(i).setClassValue(labels.instance(i).classValue());
        }
        return copy;
    }

    static Instances resampled(Instances data, int seed) throws Exception {
        Resample filter = new Resample();
        filter.setSampleSizePercent(150);
        filter.setRandomSeed(seed);
        filter.setInputFormat(data);
        return Filter.useFilter(data, filter);
    }

    // Weka is told which attribute is the class, so the SVD ought to leave it out.
    static Instances svd(Instances data) throws Exception {
        LatentSemanticAnalysis analysis = new LatentSemanticAnalysis();
        analysis.setOptions(new String[] {"-N", "-R", "0.95"});
        analysis.buildEvaluator(data);
        return analysis.transformedData(data);
    }

    static double accuracy(Instances data, int seed) throws Exception {
        Evaluation evaluation = new Evaluation(data);
        evaluation.crossValidateModel(new J48(), data, 10, new Random(seed));
        return evaluation.pctCorrect();
    }

    public static void main(String[] arguments) throws Exception {
        Instances data = DataSource.read(arguments[0]);
        data.setClassIndex(data.numAttributes() - 1);
        int seeds = Integer.parseInt(arguments[1]);

        String[] names = {"Raw table", "Resampled", "SVD", "Both", "SVD, shuffled labels"};
        double[] totals = new double[names.length];
        for (int seed = 1; seed <= seeds; seed++) {
            Instances bigger = resampled(data, seed);
            Instances[] versions = {data, bigger, svd(data), svd(bigger), svd(shuffled(data, seed))};
            for (int i = 0; i < names.length; i++) {
                totals[i] += accuracy(versions[i], seed);
            }
        }
        for (int i = 0; i < names.length; i++) {
            System.out.printf(Locale.ROOT, "%s: %.1f%%%n", names[i], totals[i] / seeds);
        }
    }
}
